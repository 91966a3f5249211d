"""Taking a backup, beside a live club."""

from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import IO

from django.core.management import CommandError
from django.db import DatabaseError
from django.utils import timezone

from ginclub import __version__
from ginclub.db import opening
from ginclub.db.consistent_read import consistent_read
from ginclub.operations.backups import history, tables
from ginclub.operations.backups.archive import draft_of, write_archive
from ginclub.operations.backups.contents import Contents, Table, write_contents
from ginclub.operations.progress import with_progress


def take_backup(*, path: Path, quiet: bool = False) -> Contents:
    try:
        _check_target(path)
        with draft_of(path) as file:
            contents = write_backup(file, quiet=quiet)
    except OSError as error:
        raise CommandError(f"The backup cannot be written to {path}: {error.strerror}.") from error
    with suppress(DatabaseError):  # a full disk is just when a backup must still succeed
        history.note(history.TAKEN, contents.made_at)
    return contents


def _check_target(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} is not a file. Name one, such as club.ginclub.")
    if own := opening.sqlite_file():
        ends = ("", "-wal", "-shm")
        if path.resolve() in (Path(f"{own.resolve()}{end}") for end in ends):
            raise CommandError(f"{path} is the club's database itself. Name another file.")


@opening.errors_in_one_line()
def write_backup(file: IO[bytes], *, quiet: bool) -> Contents:
    migrations = opening.existing_state()
    # The models as the database has them, which is not as the code does before an upgrade.
    models = tables.stored_models(migrations.models_at(migrations.applied))
    with consistent_read():
        made_at = timezone.now()
        listed = [
            Table(name, [*tables.columns_of(m)], m._base_manager.count(), tables.last_id(m))
            for name, m in sorted(models.items())
        ]
        contents = Contents(__version__, made_at, migrations.applied, listed)
        rows = (row for t in listed for row in tables.read_rows(models[t.model], t.columns))
        shown = rows if quiet else with_progress(rows, "Backing up", contents.rows)
        write_archive(file, chain([write_contents(contents)], shown))
    return contents
