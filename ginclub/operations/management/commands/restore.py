from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ginclub.operations.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Loads a backup, from either database, into a club that has no players."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", help="a file, or s3://BUCKET?endpoint=URL for its newest")
        parser.add_argument("--key", default="", help="AGE-SECRET-KEY-1…, or a file that holds it")

    def handle(self, *, source: str, key: str, **options: Any) -> None:
        try:
            contents = restore_backup(path=source, key=key)
        except CommandError as error:
            raise CommandError(error) from error  # Django would print the subclass's name
        self.stdout.write(
            f"Restored {contents.rows:,} rows, as of {contents.made_at:%Y-%m-%d %H:%M} UTC. "
            "The time since then counts as an outage.\n"
            "Now start the club. If it is running, restart it, so that it takes up the keys."
        )
