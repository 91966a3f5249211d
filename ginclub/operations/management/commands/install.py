import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ginclub.settings.address import A_HOST_NAME, host_name


class Command(BaseCommand):
    help = "Makes the club a service at https://HOST, as root under systemd. Again, it upgrades."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("host", help="a name that points at this machine")
        parser.add_argument("--dry-run", action="store_true", help="only list the steps")
        parser.add_argument("--trial", type=Path, metavar="FOLDER", help="carry this data over")
        parser.add_argument(
            "--behind-proxy",
            action="store_true",
            help="listen on 127.0.0.1:8000, for a proxy or a tunnel that does https",
        )

    def handle(
        self, *, host: str, dry_run: bool, trial: Path | None, behind_proxy: bool, **options: Any
    ) -> None:
        if sys.platform != "linux":
            raise CommandError("This needs Linux with systemd. Use `serve --domain` instead.")
        from ginclub.operations.installing.plan import Installation  # it needs Unix's `pwd`

        if not (name := host_name(host)):
            raise CommandError(f"HOST must be {A_HOST_NAME}.")
        trial = trial and trial.expanduser().absolute()
        try:
            installation = Installation(name, behind_proxy=behind_proxy, trial=trial)
            if not dry_run:
                installation.check_machine()
            for words, take in installation.steps():
                self.stdout.write(words)
                if not dry_run:
                    self.stdout.flush()
                    take()
        except OSError as error:
            raise CommandError(f"That failed: {error}") from error
        unchanged = f"Nothing was changed. Without --dry-run, the club opens at https://{name}/"
        self.stdout.write(f"\n{unchanged if dry_run else installation.greeting}")
