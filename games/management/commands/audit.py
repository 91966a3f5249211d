from typing import Any, cast

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.log.audit import differences
from games.models import Match
from games.signals import audit_requested
from ginclub.db.batches import in_batches
from ginclub.db.consistent_read import consistent_read
from ginclub.operations.progress import with_progress


class Command(BaseCommand):
    help = "Replays every stored log and compares it with its match row. Exits 1 on a difference."

    def handle(self, **options: Any) -> None:
        wrong = 0
        try:
            with consistent_read():
                total = Match.objects.count()
                for match in with_progress(in_batches(Match.objects.all()), "Auditing", total):
                    if found := differences(match):
                        wrong += 1
                        self.stdout.write(f"Match {match.pk}: {'; '.join(found)}.")
                # What is worked out from the matches means nothing while one of them is wrong.
                answers = [] if wrong else audit_requested.send(None)
                elsewhere = [line for _, lines in answers for line in cast(list[str], lines)]
        except DatabaseError as error:
            raise CommandError(f"There is no club to audit here: {error}") from error
        for line in elsewhere:
            self.stdout.write(line)
        if wrong:
            raise CommandError(f"Matches that differ from their logs: {wrong} of {total}.")
        if elsewhere:
            raise CommandError(f"Figures that differ from the matches: {len(elsewhere)}.")
        self.stdout.write(f"Every match agrees with its log: {total} checked.")
