from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, transaction

from ginclub.db import timeouts
from lobby.ratings.rebuilding import rebuild_ratings
from lobby.statistics.totals import count_again


class Command(BaseCommand):
    help = "Works out all ratings and statistics again from the stored matches."

    def handle(self, **options: Any) -> None:
        try:
            with transaction.atomic():
                timeouts.lift()
                rebuild_ratings()  # its lock holds for the statistics too
                count_again()
        except DatabaseError as error:
            raise CommandError(f"Nothing was changed: {error}") from error
        self.stdout.write("Ratings and statistics now agree with the matches.")
