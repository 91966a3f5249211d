from typing import Any

from anymail.exceptions import AnymailError
from django.core.management import CommandError
from django.core.management.commands import sendtestemail
from django.utils import timezone

from ginclub.db import opening
from ginclub.notices import faults
from ginclub.notices.channels.mail import MAIL, blocking
from ginclub.notices.channels.mail.answers import read_failure


class Command(sendtestemail.Command):
    help = "Sends a test mail. If it goes through, so does the mail that waits after refusals."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except (OSError, AnymailError) as error:
            raise CommandError(f"The mail was not sent: {read_failure(error).answer}") from error
        self.stdout.write("The mail was sent.")
        with opening.opened():
            blocking.end_the_wait()
            faults.update_state(MAIL, delivered_at=timezone.now())
