"""Django's PostgreSQL backend, with bounded waits, and fit to stand behind PgBouncer."""

from typing import Any

from django.db.backends.postgresql import base

from ginclub.db import timeouts


class DatabaseWrapper(base.DatabaseWrapper):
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
