"""Reads environment variables, and names the one that is wrong."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

READ: set[str] = set()  # by which `doctor` tells a misspelt name


def wrong(name: str, expected: str) -> ImproperlyConfigured:
    # The value is left out, since a URL may hold a password.
    return ImproperlyConfigured(f"{name} must be {expected}.")


def text(name: str, default: str = "") -> str:
    READ.add(name)
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise wrong(name, "one of " + ", ".join(choices))
    return value


def number(name: str, default: int, *, least: int, most: int = 366 * 86400) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
        raise wrong(name, f"a whole number from {least} to {most}")
    return int(value)


def url(name: str, *schemes: str, example: str) -> str:
    """An optional URL with one of these schemes."""
    value = text(name)
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        raise wrong(name, f"a URL such as {example}")
    return parts.scheme + value[len(parts.scheme) :] if value else ""
