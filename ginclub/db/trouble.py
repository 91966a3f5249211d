"""Telling a database that cannot serve from a query that is wrong."""

import sqlite3

from django.db import InterfaceError, OperationalError

_IDLE_TOO_LONG, _DISK_FULL, _PAST_A_LIMIT = "25P03", "53100", "54"  # PostgreSQL's SQLSTATEs


def is_outage(error: BaseException) -> bool:
    """Whether the same work may well succeed later: the database is away, busy or full."""
    if _sqlstate(error) == _IDLE_TOO_LONG:
        return True
    is_the_querys = _sqlite_code(error) == sqlite3.SQLITE_ERROR
    is_the_querys |= _sqlstate(error).startswith(_PAST_A_LIMIT)
    return isinstance(error, OperationalError | InterfaceError) and not is_the_querys


def is_disk_full(error: BaseException) -> bool:
    return _sqlite_code(error) == sqlite3.SQLITE_FULL or _sqlstate(error) == _DISK_FULL


def _sqlite_code(error: BaseException) -> int | None:
    return getattr(error.__cause__, "sqlite_errorcode", None)


def _sqlstate(error: BaseException) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""
