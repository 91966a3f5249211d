"""Keys that the club generates at first need. They live in the database, so backups hold them."""

import secrets
from collections.abc import Callable

from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from ginclub.models import Key


def kept(name: str, make: Callable[[], str]) -> str:
    key = Key.objects.filter(name=name).first()
    return (key or Key.objects.get_or_create(name=name, defaults={"value": make()})[0]).value


def signing_key() -> str:
    try:
        return kept("signing", lambda: secrets.token_urlsafe(48))
    except DatabaseError as error:
        raise ImproperlyConfigured(f"The club's signing key cannot be read: {error}") from error
