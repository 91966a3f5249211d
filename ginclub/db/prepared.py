"""Queries that the ORM compiles once. Compiling a small one takes longer than answering it."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, QuerySet

Row = TypeVar("Row")

LONGEST_LIST = 40  # each length has its own SQL, and a longer list is compiled every time


class _Argument(Expression):
    """Stands in for an argument, and is its own parameter until a call gives the values."""

    def __init__(self, number: int, length: int) -> None:
        super().__init__()
        self.number, self.length = number, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return f"({', '.join(['%s'] * self.length)})", [self]


@dataclass(frozen=True)
class _Compiled:
    queryset: Any
    compiler: Any
    sql: str
    params: tuple[Any, ...]

    def fetch(self, arguments: list[list[Any]]) -> list[Any]:
        params: list[Any] = []
        for one in self.params:
            params += map(_adapted, arguments[one.number]) if isinstance(one, _Argument) else [one]
        compiler, queryset = copy(self.compiler), self.queryset.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # this thread's
        # Django documents neither name. Its minor version is pinned, and a test holds both.
        compiler.as_sql = lambda: (self.sql, params)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Makes a function that builds a queryset give its rows.

    The arguments are numbers, strings, datetimes or lists of them. The function gets stand-ins
    for them, which it may only hand to filters. All else in the query must never change.
    """

    @cache
    def compile_for(lengths: tuple[int, ...]) -> _Compiled:
        queryset = build(*(_Argument(number, length) for number, length in enumerate(lengths)))
        compiler = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return _Compiled(queryset, compiler, sql, tuple(params))

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        lists = [one if isinstance(one, list) else [one] for one in arguments]
        if all(0 < len(one) <= LONGEST_LIST for one in lists):
            return compile_for(tuple(map(len, lists))).fetch(lists)
        return list(build(*arguments))

    return rows


def _adapted(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
