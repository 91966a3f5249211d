"""The names that other programs rely on, as plain data that two releases can be compared by."""

import inspect
import pkgutil
import re
from enum import Enum
from importlib import import_module

from django.apps import apps
from django.conf import settings
from django.core.management import get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

from ginclub.celery import app
from ginclub.notices.messages import WRITERS
from tests.harness.club import ROOT
from tests.harness.routes import routes

PURE_PACKAGES = ("games.rules", "games.bots")


def openapi():
    return SchemaGenerator().get_schema(public=True)


def names():
    app.loader.import_default_modules()
    sources = "".join(path.read_text() for path in (ROOT / "ginclub/settings").glob("*.py"))
    return {
        "routes": sorted({re.sub(r"<[^>]*>", "<>", route) for route in routes()}),
        "commands": sorted(_commands()),
        "settings": sorted(set(re.findall(r'environment\.\w+\(\s*"([A-Z_]+)"', sources))),
        "tasks": sorted(name for name in app.tasks if not name.startswith("celery.")),
        "writers": sorted(WRITERS),
        "apps": sorted(one.label for one in apps.get_app_configs() if _is_ours(one.name)),
        "sign-in backends": sorted(settings.AUTHENTICATION_BACKENDS),
    }


def _is_ours(package):
    return package.split(".")[0] in ("ginclub", "games", "lobby", "moderation")


def _commands():
    for name, package in get_commands().items():
        if _is_ours(package):
            usage = load_command_class(package, name).create_parser("ginclub", name).format_help()
            yield name
            yield from {f"{name} {flag}" for flag in re.findall(r"(?<=[ \[])--[a-z-]+", usage)}


def library():
    """Each public function, class and member of the pure packages, as `described`."""
    found = {}
    for package in map(import_module, PURE_PACKAGES):
        for listed in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for name, thing in vars(import_module(listed.name)).items():
                if name[0] != "_" and getattr(thing, "__module__", None) == listed.name:
                    found[f"{listed.name}.{name}"] = described(thing)
                    for member in _members(thing):
                        found[f"{listed.name}.{name}.{member}"] = described(getattr(thing, member))
    return found


def _members(thing):
    return [name for name in vars(thing) if name[0] != "_"] if inspect.isclass(thing) else []


def described(thing):
    """An enum member's value, or the arguments: `name`, `name=` if optional, `*name` by keyword."""
    if isinstance(thing, Enum):
        return {"value": thing.value}
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Enum)):
        return {}
    arguments = [
        "*" * (one.kind is one.KEYWORD_ONLY)
        + one.name
        + "=" * (one.default is not one.empty or one.kind in (one.VAR_KEYWORD, one.VAR_POSITIONAL))
        for one in inspect.signature(thing).parameters.values()
    ]
    # A named tuple is also unpacked, so it cannot even grow.
    return {"arguments": arguments} | ({"length": len(arguments)} if _is_tuple(thing) else {})


def _is_tuple(thing):
    return inspect.isclass(thing) and issubclass(thing, tuple)


def still_works(old, new):
    """Whether every use that `old` allowed is one that `new` does."""
    if any(old[key] != new.get(key) for key in old.keys() - {"arguments"}):
        return False
    before, after = old.get("arguments"), new.get("arguments", [])
    if before is None:
        return True
    in_order = [[one.strip("=") for one in side if one[0] != "*"] for side in (before, after)]
    known = [{one.strip("*=") for one in side} for side in (before, after)]
    needed = [{one.strip("*") for one in side if one[-1] != "="} for side in (before, after)]
    same_order = in_order[0] == in_order[1][: len(in_order[0])]
    return same_order and known[0] <= known[1] and needed[1] <= needed[0]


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
