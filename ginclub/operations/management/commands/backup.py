from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from ginclub.operations.backups import history, scheduled
from ginclub.operations.backups.taking import take_backup


class Command(BaseCommand):
    help = "Writes the whole club, keys included, to one file. The club may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", nargs="?", type=Path)
        where.add_argument(
            "--nightly", action="store_true", help="into the data folder, keeping the last few"
        )
        parser.add_argument(
            "--offsite",
            action="store_true",
            help="you take this file off the machine yourself, so doctor need not ask for a copy",
        )

    def handle(self, *, file: Path | None, offsite: bool, **options: Any) -> None:
        path = file.expanduser() if file else scheduled.tonights_file()
        contents = take_backup(path=path)
        if not file:
            scheduled.clear_out()
        if offsite:
            history.note(history.CARRIED_OFF)
        self.stdout.write(
            f"Backed up {contents.rows:,} rows to {path}. It holds secrets: keep it private."
        )
