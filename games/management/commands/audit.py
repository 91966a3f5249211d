from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.log.audit import differences
from games.models import Match
from ginclub.db.consistent_read import consistent_read
from ginclub.operations.progress import with_progress


class Command(BaseCommand):
    help = "Replays every stored log and compares it with its match row. Exits 1 on a difference."

    def handle(self, **options: Any) -> None:
        wrong = 0
        try:
            with consistent_read():
                total = Match.objects.count()
                for match in with_progress(Match.objects.iterator(200), "Auditing", total):
                    if found := differences(match):
                        wrong += 1
                        self.stdout.write(f"Match {match.pk}: {'; '.join(found)}.")
        except DatabaseError as error:
            raise CommandError(f"There is no club to audit here: {error}") from error
        if wrong:
            raise CommandError(f"Matches that differ from their logs: {wrong} of {total}.")
        self.stdout.write(f"Every match agrees with its log: {total} checked.")
