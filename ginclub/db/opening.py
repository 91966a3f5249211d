"""Opening the club's database from a command, with a plain word on what stands in the way."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock

from ginclub.db import data_folder, timeouts
from ginclub.db.migration_state import MigrationState

MIGRATION_LOCK = 0x67696E  # any number that nothing else in the database uses


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def first_line(error: Exception) -> str:
    """PostgreSQL's further lines may quote a row."""
    return str(error).strip().partition("\n")[0]


def _connect_apart() -> Any:
    """Past the pool, which would keep the cause of a failure to itself."""
    with connection.wrap_database_errors:
        driver = connection.Database  # type: ignore[attr-defined]
        return driver.connect(**connection.get_connection_params())


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    """Whatever the database raises inside becomes one line that names the setting."""
    try:
        if connection.vendor == "postgresql" and connection.connection is None:
            _connect_apart().close()
        yield
    except DatabaseError as error:
        path = sqlite_file()
        setting = (
            "GINCLUB_DATA" if path and path.parent == settings.GINCLUB_DATA else "DATABASE_URL"
        )
        message = f"The database in {setting} cannot be used: {first_line(error)}"
        raise CommandError(message) from error


@contextmanager
def migration_lock() -> Iterator[None]:
    """No other process migrates or restores meanwhile."""
    try:
        data_folder.create()
        data_folder.make_private(sqlite_file())
        file_lock = FileLock(settings.GINCLUB_DATA / "migrating.lock").acquire()
    except OSError as error:
        raise CommandError(f"GINCLUB_DATA is not a folder that can be written: {error}") from error
    with file_lock, errors_in_one_line():
        if connection.vendor == "sqlite":
            yield
            return
        # A transaction's lock, since behind PgBouncer a session's would outlive this process.
        with closing(_connect_apart()) as holder:
            with connection.wrap_database_errors:
                lock = f"{timeouts.LIFT}; SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"
                holder.execute(f"{lock}; {timeouts.SET}")
                holder.commit()  # so that the connections which this process opens next have them
                holder.execute(lock)
            yield


def supported_state() -> MigrationState:
    migrations = MigrationState()
    if unknown := migrations.unknown(migrations.applied):
        raise CommandError(
            f"The data is from a newer release of Gin Club (it has had {'.'.join(unknown[0])}). "
            "Install that release, or restore a backup from before the upgrade."
        )
    return migrations


def existing_state() -> MigrationState:
    """For a command that only reads, and must not leave an empty club behind."""
    path = sqlite_file()
    if (path is None or path.exists()) and (migrations := supported_state()).applied:
        return migrations
    raise CommandError(
        f"There is no club in {path or 'the database'}. "
        "Set GINCLUB_DATA or DATABASE_URL as the server has them, or start one: ginclub serve"
    )


def has_players() -> bool:
    """Right for a database at any migration, or at none."""
    players = get_user_model()
    exists = players._meta.db_table in connection.introspection.table_names()
    return exists and players._base_manager.exists()
