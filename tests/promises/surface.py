"""The names that a release's docs show or its data holds, as two releases can be compared by."""

import re

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

from ginclub.celery import QUEUES
from ginclub.notices.messages import WRITERS
from tests.harness.club import ROOT


def openapi():
    return SchemaGenerator().get_schema(public=True)


def names():
    page = (ROOT / "docs" / "settings.md").read_text()  # another test holds it to the code
    sources = "".join(path.read_text() for path in ROOT.glob("[glm]*/**/*.py"))
    return {
        "commands": sorted(_commands()),
        "settings": sorted(re.findall(r"^\| `([A-Z_]+)` \|", page, re.MULTILINE)),
        "metrics": sorted(set(re.findall(r'\(\s*"(ginclub_[a-z_]+)",', sources))),
        "queues": sorted(QUEUES),
        "writers": sorted(WRITERS),
        "apps": sorted(one.label for one in apps.get_app_configs() if _is_ours(one.name)),
        "sign-in backends": sorted(settings.AUTHENTICATION_BACKENDS),
    }


def _is_ours(package):
    return package.split(".")[0] in ("ginclub", "games", "lobby", "moderation")


def _commands():
    for name, package in get_commands().items():
        if _is_ours(package):
            yield name
            own = _flags(load_command_class(package, name)) - _flags(BaseCommand())
            yield from (f"{name} {flag}" for flag in own)


def _flags(command):
    return set(re.findall(r"(?<=[ \[])--[a-z-]+", command.create_parser("", "").format_help()))


def api_facts(document):
    """What a client may count on, and what it is made to send, each as a set of lines."""
    given, demanded = set(), set()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            call = f"{method.upper()} {path}"
            given.add(call)
            for parameter in operation.get("parameters", []):
                given.add(f"{call} takes ?{parameter['name']}")
                if parameter.get("required"):
                    demanded.add(f"{call} takes ?{parameter['name']}")
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                for fact in _facts(document, body["schema"], f"{call} takes {kind} "):
                    (demanded if fact.endswith(" always") else given).add(fact)
            for status, answer in operation["responses"].items():
                given.add(f"{call} gives {status}")
                for body in answer.get("content", {}).values():
                    given |= set(_facts(document, body["schema"], f"{call} gives {status} "))
    return given, demanded


def _facts(document, schema, at):
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    yield at
    kinds = schema.get("type", [])
    yield from (f"{at}: {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
    yield from (f"{at} = {value}" for value in schema.get("enum", []))
    yield from (f"{at}.{key} always" for key in schema.get("required", []))
    for key, inner in schema.get("properties", {}).items():
        yield from _facts(document, inner, f"{at}.{key}")
    if "items" in schema:
        yield from _facts(document, schema["items"], f"{at}[]")
    for part in (*schema.get("allOf", []), *schema.get("oneOf", []), *schema.get("anyOf", [])):
        yield from _facts(document, part, at)
