"""Reading a table of any size in little memory, with no cursor kept on the server."""

from collections.abc import Iterator
from typing import TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_batches(rows: QuerySet[Row], size: int = 500) -> Iterator[Row]:
    """In the order of their keys."""
    rows = rows.order_by("pk")
    if connection.vendor == "sqlite" and rows.model._meta.is_composite_pk:
        # Each step would scan the index. While it streams instead, the caller may not write.
        yield from rows.iterator(size)
        return
    batch = list(rows[:size])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk)[:size]) if len(batch) == size else []
