"""Restoring a backup: load it into the tables that it was taken from, then migrate."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from ginclub.db import opening, timeouts
from ginclub.db.migration_state import MigrationState
from ginclub.models import Pulse
from ginclub.operations.backups import history, tables
from ginclub.operations.backups.archive import Damaged, FromNewerRelease, read_archive
from ginclub.operations.backups.contents import Contents, read_contents
from ginclub.operations.backups.sources import open_backup
from ginclub.operations.progress import with_progress
from ginclub.operations.upgrade import migrate

_UNFIT = (DataError, IntegrityError, ValidationError, ValueError, TypeError, OverflowError)


def restore_backup(*, path: Path | str, key: str = "") -> Contents:
    with open_backup(str(path), key) as file:
        lines = read_archive(file)
        contents = read_contents(next(lines))
        with opening.migration_lock():
            _load(contents, lines)
            _bring_up_to_date(contents)
    return contents


def _load(contents: Contents, lines: Iterator[Any]) -> None:
    """In one transaction, the making of the tables included, so that a failure leaves no trace."""
    migrations = opening.supported_state()
    models = _models_of(contents, migrations)
    # SQLite alters tables inside a transaction only if its checks were turned off outside it.
    with connection.constraint_checks_disabled(), transaction.atomic():
        timeouts.lift()
        if opening.has_players():
            raise CommandError(
                "This club has players, and nothing was changed. "
                "Restore into an empty GINCLUB_DATA folder or an empty database."
            )
        migrations.move_to(contents.migrations)
        connection.check_constraints()  # also defers again those that a migration made immediate
        rows = iter(with_progress(islice(lines, contents.rows), "Restoring", contents.rows))
        for table in contents.tables:
            try:
                tables.replace_rows(models[table.model], table.columns, islice(rows, table.rows))
            except _UNFIT:
                raise Damaged(f"a row of {table.model} does not fit this database") from None
        next(rows, None)  # ends the progress bar
        try:
            connection.check_constraints()
        except IntegrityError:
            raise Damaged("a row refers to one that is missing") from None
        for table in contents.tables:
            tables.continue_ids(models[table.model], after=table.last_id)


def _models_of(contents: Contents, migrations: MigrationState) -> dict[str, type[Model]]:
    if migrations.unknown(contents.migrations):
        raise FromNewerRelease
    if contents.migrations and migrations.is_whole(contents.migrations) and contents.rows < 2**63:
        models = tables.stored_models(migrations.models_at(contents.migrations))
        expected = [(name, sorted(tables.columns_of(model))) for name, model in models.items()]
        if sorted(expected) == sorted((t.model, sorted(t.columns)) for t in contents.tables):
            return models
    raise Damaged("its tables are not those that its migrations make")


def _bring_up_to_date(contents: Contents) -> None:
    ContentType.objects.clear_cache()
    migrate()
    call_command("createcachetable", verbosity=0)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # or queries are planned for empty tables until autovacuum
    history.note(history.TAKEN, contents.made_at)
    # The heartbeats are as old as the backup, so the club's next ones will close an outage.
    beaten = {"web_at": contents.made_at, "clock_at": contents.made_at}
    Pulse.objects.get_or_create(pk=1, defaults=beaten)
