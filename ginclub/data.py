"""Creating the club's data, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

MIGRATION_LOCK = 0x67696E  # any number that nothing else in the database uses


def prepare_data() -> None:
    """Create or migrate the database. Any number of processes may call this at once."""
    try:
        settings.GINCLUB_DATA.mkdir(0o700, parents=True, exist_ok=True)
        with _alone():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            call_command("createcachetable", verbosity=0)
    except OSError as error:
        raise CommandError(f"GINCLUB_DATA is not a folder that can be written: {error}") from error
    except DatabaseError as error:
        setting = "GINCLUB_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"The database in {setting} cannot be opened: {error}") from error


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.GINCLUB_DATA / "migrating.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
