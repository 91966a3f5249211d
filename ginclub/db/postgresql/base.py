"""Django's PostgreSQL backend, with bounded waits, and fit to stand behind PgBouncer."""

from typing import Any

from django.db import OperationalError
from django.db.backends.postgresql import base
from django.db.utils import DatabaseErrorWrapper
from django.utils.functional import cached_property
from psycopg.errors import IdleInTransactionSessionTimeout

from ginclub.db import timeouts


class ErrorWrapper(DatabaseErrorWrapper):
    """psycopg calls a session that timed out a bug, but it is a lost connection like any other."""

    wrapper: base.DatabaseWrapper

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if isinstance(error, IdleInTransactionSessionTimeout):
            self.wrapper.errors_occurred = True
            raise OperationalError(*error.args) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> ErrorWrapper:
        return ErrorWrapper(self)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        if not autocommit and timeouts.are_on():
            # For each transaction, since a pooler keeps no session's settings.
            with self.wrap_database_errors:
                self.connection.execute(timeouts.SET)

    def chunked_cursor(self) -> Any:
        """Behind a pooler, a cursor on the server is lost with the end of its transaction."""
        if self.in_atomic_block or not self._is_behind_pooler():
            return super().chunked_cursor()
        return self.cursor()

    def _is_behind_pooler(self) -> bool:
        """A pooler greets its client with a process id of its own making."""
        with self.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            return bool(cursor.fetchone()[0] != self.connection.info.backend_pid)
