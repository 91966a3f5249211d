"""Any model's rows as JSON, and back, the same on both databases."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, JSONField, Max, Model
from django.utils.duration import duration_iso_string

from ginclub.db.batches import in_batches

BATCH = 500

# Each is a form that the field's `to_python` reads. Django's own encoder would drop microseconds.
_AS_TEXT: list[tuple[Any, Callable[[Any], str]]] = [
    (date | time, lambda value: value.isoformat()),
    (timedelta, duration_iso_string),
    (bytes | memoryview, lambda value: b64encode(value).decode()),
    (Decimal | UUID, str),
]


def stored_models(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return {model._meta.label_lower: model for model in stored}


def columns_of(model: type[Model]) -> dict[str, Field]:
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def read_rows(model: type[Model], columns: list[str]) -> Iterator[list[Any]]:
    for row in in_batches(model._base_manager.all(), BATCH):
        yield [_as_json(getattr(row, column)) for column in columns]


def _as_json(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float | dict | list):
        return value
    [write] = [write for kind, write in _AS_TEXT if isinstance(value, kind)]
    return write(value)


def replace_rows(model: type[Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    """In plain SQL, since saving would send signals and stamp `auto_now` fields anew."""
    database = connections[DEFAULT_DB_ALIAS]  # the proxy is too slow to ask for every value
    quote, fields = database.ops.quote_name, [columns_of(model)[name] for name in columns]
    table, names = quote(model._meta.db_table), ", ".join(quote(f.column or "") for f in fields)
    insert = f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"

    def prepared(field: Field, value: Any) -> Any:
        if isinstance(field, JSONField) and not field.null:  # here None is JSON's null, not SQL's
            return field.get_db_prep_value(value, database)
        return None if value is None else field.get_db_prep_save(field.to_python(value), database)

    values = ([prepared(*pair) for pair in zip(fields, row, strict=True)] for row in rows)
    with database.cursor() as cursor:
        if model._base_manager.exists():  # an append-only table refuses even an idle DELETE
            cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(values, BATCH)):
            cursor.executemany(insert, batch)


def last_id(model: type[Model]) -> int:
    """The highest id that the table has given out."""
    if not (field := model._meta.auto_field):
        return 0
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, field.column])
        return cursor.fetchone()[0] or 0


def continue_ids(model: type[Model], *, after: int) -> None:
    """So that a new player never gets the id of one who has left."""
    if not (field := model._meta.auto_field):
        return
    table = model._meta.db_table
    last = max(after, model._base_manager.aggregate(last=Max("pk"))["last"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, field.column, last])
