"""Locks that stand for no row."""

import zlib

from django.db import connection


def take_lock(name: str) -> None:
    """Held until this transaction ends. SQLite has one writer at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
