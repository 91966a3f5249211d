from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "To make an admin, run: ginclub adduser NAME EMAIL --admin"

    def handle(self, **options: Any) -> None:
        raise CommandError(self.help)
