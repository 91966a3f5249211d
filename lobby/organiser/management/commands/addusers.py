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
from lobby.organiser.newcomers.adding import add_members
from lobby.organiser.newcomers.checking import Row, Status, check_rows
from lobby.organiser.newcomers.reading import Reading
from lobby.organiser.newcomers.tables import LARGEST_FILE
from lobby.organiser.welcomes import mail_is_set_up

QUESTIONS = {
    "sheet": "Which sheet holds the list? Give it with --sheet.",
    "name_columns": "Which columns hold the name? Give each with --name, the first name first.",
    "email_column": "Which column holds the address? Give it with --email, or --email '' for none.",
}


class Command(BaseCommand):
    help = (
        "Adds the members in a spreadsheet, and mails each a welcome. Exits 1 if a row is refused, "
        "and 2 if it cannot read the file or has to ask about it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", help=".xlsx, .xls, .ods, or text with commas, semicolons or tabs; - is stdin")
        add(
            "--name",
            action="append",
            metavar="COLUMN",
            help="the heading or letter of the names' column; repeat it to join columns",
        )
        add("--email", metavar="COLUMN", help="the same for the addresses; '' if there are none")
        add("--sheet", default="", help="the name of a workbook's sheet")
        add("--encoding", default="", help="of a text file, such as windows-1252")
        add("--dry-run", action="store_true", help="only say what would happen")
        add("--json", action="store_true", help="a line of JSON for each row")

    @translation.override("en")
    def handle(self, *, file: str, dry_run: bool, **options: Any) -> None:
        reading = _read(file, options)
        self.stderr.write(_printable(_what_is_read(reading)), style_func=str)
        prepare_data()
        rows = check_rows(reading.rows())
        if not dry_run:
            added = add_members(admin=None, rows=rows)
            rows = list(with_progress(added, "Adding members", len(rows)))
        if options["json"]:
            for row in ListRowSerializer(rows, many=True).data:
                self.stdout.write(json.dumps(row))
        else:
            self._tell(rows, dry_run)
        if any(row.status is Status.REFUSED for row in rows):
            sys.exit(1)

    def _tell(self, rows: list[Row], dry_run: bool) -> None:
        for one in rows:
            line = f"{one.number:>4}  {one.status:<7}  {one.name} <{one.email or 'no mail'}>"
            self.stdout.write(_printable(f"{line}  {one.error or one.note}".rstrip()))
        counts = Counter(row.status for row in rows)
        self.stdout.write(
            f"{counts[Status.NEW]} {'to add' if dry_run else 'added'}, "
            f"{counts[Status.EXISTS]} already in the club, {counts[Status.REFUSED]} refused, "
            f"{counts[Status.SKIPPED]} skipped."
        )
        added = [] if dry_run else [row for row in rows if row.status is Status.NEW]
        if added and not mail_is_set_up():
            self.stdout.write("The club sends no mail. Once it does, an admin can send welcomes.")
        if any(not (row.email and mail_is_set_up()) for row in added):
            slips = identity.address() + reverse("organiser_slips")
            self.stdout.write(f"An admin can print the slips of those without mail at {slips}")


def _read(file: str, options: dict[str, Any]) -> Reading:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            reading = Reading(
                source.read(LARGEST_FILE + 1),
                name_columns=options["name"] or (),
                email_column=options["email"],
                sheet=options["sheet"],
                encoding=options["encoding"],
            )
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}", returncode=2) from error
    except ClubError as refused:
        raise CommandError(_printable(f"{file}: {refused.message}"), returncode=2) from refused
    if reading.question:
        lines = [f"{file}: {QUESTIONS[reading.question]}", *reading.answers]
        if reading.question == "name_columns" and reading.email_column is None:
            lines.append(QUESTIONS["email_column"])
        raise CommandError("\n  ".join(map(_printable, lines)), returncode=2)
    return reading


def _what_is_read(reading: Reading) -> str:
    def listed(columns: list[str]) -> str:
        return ", ".join(reading.legend[column] for column in columns)

    emails = [reading.email_column] if reading.email_column else []
    others = [column for column in reading.columns if column not in reading.name_columns + emails]
    addresses = listed(emails) or "only those beside a name"
    text = f"Names: {listed(reading.name_columns)}. Addresses: {addresses}."
    if others:
        text += f" Not read: {listed(others)}."
    if reading.sheets[1:]:
        text += f" Sheet: {reading.table.name}, of {', '.join(reading.sheets)}."
    return text


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, line))  # a terminal would obey escapes
