"""Keys and other single values that the club keeps. In the database, so backups hold them."""

import secrets
from collections.abc import Callable

from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from ginclub.models import Key


def read(name: str) -> str:
    """Empty if there is none."""
    return Key.objects.filter(name=name).values_list("value", flat=True).first() or ""


def write(name: str, value: str) -> None:
    Key.objects.update_or_create(name=name, defaults={"value": value})


def forget(*names: str) -> None:
    Key.objects.filter(name__in=names).delete()


def kept(name: str, make: Callable[[], str]) -> str:
    """Made at first need."""
    return read(name) or Key.objects.get_or_create(name=name, defaults={"value": make()})[0].value


def signing_key() -> str:
    try:
        return kept("signing", lambda: secrets.token_urlsafe(48))
    except DatabaseError as error:
        raise ImproperlyConfigured(f"The club's signing key cannot be read: {error}") from error
