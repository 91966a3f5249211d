import json
import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from django.utils import translation

from games.review.checking import terminal
from games.review.checking.records import Fault, check_file
from games.review.checking.score_sheet import write_out


class Command(BaseCommand):
    help = "Checks records against the rules and their fair-deal proof. Exits 1 if any is refused."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one record, or one on each line; - is standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON per record")
        languages = list(dict(settings.LANGUAGES))
        parser.add_argument(
            "--language", type=str.lower, choices=languages, help="by default, the locale's"
        )

    def handle(self, **options: Any) -> None:
        try:
            with translation.override(options["language"] or terminal.language()):
                sound = self.report(options["file"], as_json=options["json"])
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sound = False
        if not sound:
            sys.exit(1)

    def report(self, file: str, *, as_json: bool) -> bool:
        sound = True
        # Where the results themselves scroll by on the terminal, a bar would only garble them.
        show_progress = self.stderr.isatty() and not self.stdout.isatty()
        for number, checked in enumerate(check_file(file, show_progress=show_progress), 1):
            if isinstance(checked, Fault):
                sound = False
            if as_json:
                self.stdout.write(json.dumps(checked.as_json()))
            elif isinstance(checked, Fault) and checked.code in ("unreadable_file", "empty_file"):
                self.stderr.write(terminal.harmless(checked.message))
            else:
                gap = "\n" if number > 1 else ""
                self.stdout.write(gap + write_out(number, checked))
            self.stdout.flush()
        return sound
