from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from ginclub.errors import ClubError
from ginclub.notices.channels.mail import probe
from ginclub.state.config import config


class Command(BaseCommand):
    help = "Sends a test mail. If it goes through, so does the mail that waits after refusals."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email", nargs="+")

    def handle(self, *, email: list[str], **options: Any) -> None:
        for address in email:
            try:
                answer = probe.send_test(to=address, under=config)
            except ClubError as refused:
                raise CommandError(f"The mail was not sent. {refused.message}") from None
            self.stdout.write(f"The mail was sent: {answer}")
            with suppress(DatabaseError):  # the club may not have been started yet
                probe.resume_mail()
