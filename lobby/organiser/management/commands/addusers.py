import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils import translation

from ginclub.errors import ClubError
from ginclub.operations.progress import with_progress
from ginclub.operations.upgrade import prepare_data
from ginclub.state import identity
from lobby.organiser.api.shapes import ListRowSerializer
from lobby.organiser.newcomers import adding, checking, columns, tables
from lobby.organiser.newcomers.checking import Status, Verdict


class Command(BaseCommand):
    help = (
        "Adds the members in a spreadsheet, and mails each a welcome. Exits 1 if a row is refused."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help=".xlsx, or text with commas, semicolons or tabs; - is stdin"
        )
        parser.add_argument("--dry-run", action="store_true", help="only say what would happen")
        parser.add_argument("--json", action="store_true", help="a line of JSON for each row")

    @translation.override("en")
    def handle(self, *, file: str, dry_run: bool, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                rows = columns.rows_in_file(source.read(tables.LARGEST_FILE + 1))
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}", returncode=2) from error
        except ClubError as refused:
            raise CommandError(f"{file}: {refused.message}", returncode=2) from refused
        prepare_data()
        verdicts = checking.check_rows(rows)
        if not dry_run:
            added = adding.add_members(admin=None, verdicts=verdicts)
            verdicts = list(with_progress(added, "Adding members", len(verdicts)))
        if options["json"]:
            for verdict in ListRowSerializer(verdicts, many=True).data:
                self.stdout.write(json.dumps(verdict, ensure_ascii=False))
        else:
            self._tell(verdicts, dry_run)
        if any(verdict.error for verdict in verdicts):
            sys.exit(1)

    def _tell(self, verdicts: list[Verdict], dry_run: bool) -> None:
        for one in verdicts:
            line = f"{one.row:>4}  {one.status:<7}  {one.name} <{one.email or 'no mail'}>"
            line = "".join(filter(str.isprintable, line))  # a terminal would obey escapes
            self.stdout.write(f"{line}  {one.error}" if one.error else line)
        counts = Counter(verdict.status for verdict in verdicts)
        self.stdout.write(
            f"{counts[Status.NEW]} {'to add' if dry_run else 'added'}, "
            f"{counts[Status.EXISTS]} already in the club, {counts[Status.REFUSED]} refused."
        )
        if not dry_run and any(one.status is Status.NEW and not one.email for one in verdicts):
            slips = identity.address() + reverse("organiser_slips")
            self.stdout.write(f"An admin can print the slips of those without mail at {slips}")
