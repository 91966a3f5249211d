"""Django's SQLite backend, with writers served in the order in which they came.

SQLite's own busy handler sleeps and retries, so under load an unlucky move can wait for seconds.
"""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

LONGEST_WAIT = 20


class Queue:
    """A lock that is handed straight to the thread that has waited longest."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._line: deque[threading.Event] = deque()

    def join(self) -> threading.Event:
        ticket = threading.Event()
        with self._guard:
            self._line.append(ticket)
            self._line[0].set()
        if not ticket.wait(LONGEST_WAIT):
            self.leave(ticket)
            raise OperationalError("database is locked")
        return ticket

    def leave(self, ticket: threading.Event) -> None:
        with self._guard:
            self._line.remove(ticket)
            if self._line:
                self._line[0].set()


_writers = Queue()


class DatabaseWrapper(base.DatabaseWrapper):
    _ticket: threading.Event | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            Path(self.settings_dict["NAME"]).parent.mkdir(0o700, parents=True, exist_ok=True)
        return super().get_new_connection(conn_params)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *args: Any) -> Any:
        if self._ticket or not sql.startswith(("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")):
            return execute(sql, *args)
        self._ticket = _writers.join()
        try:
            return execute(sql, *args)
        finally:
            self._leave_if_done()

    def _leave_if_done(self, *, closed: bool = False) -> None:
        if self._ticket and (closed or not self.connection.in_transaction):
            _writers.leave(self._ticket)
            self._ticket = None

    def _commit(self) -> None:
        try:
            super()._commit()  # type: ignore[misc]
        finally:
            self._leave_if_done()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._leave_if_done()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_if_done(closed=True)
