"""Reading the whole database as it was at one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from ginclub.db import timeouts


@contextmanager
def consistent_read() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Not `atomic`, whose BEGIN IMMEDIATE would hold up every writer.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            timeouts.lift()
            yield
