from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from ginclub.operations.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Loads a backup, from either database, into a club that has no players."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        contents = restore_backup(path=file.expanduser())
        self.stdout.write(
            f"Restored {contents.rows:,} rows, as of {contents.made_at:%Y-%m-%d %H:%M} UTC. "
            "The time since then counts as an outage.\n"
            "Now start the club. If it is running, restart it, so that it takes up the keys."
        )
