from typing import Any

from django.core.management import BaseCommand, CommandError

from ginclub.operations.checkup.examination import examine
from ginclub.operations.checkup.findings import State


class Command(BaseCommand):
    help = "Checks the set-up and says how to mend each fault. Exits 1 if there is one."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        styles = {
            State.OK: self.style.SUCCESS,
            State.NOTE: self.style.WARNING,
            State.FAULT: self.style.ERROR,
        }
        faults = []
        for check, finding in examine():
            state = styles[finding.state](f"{finding.state:<5}")
            self.stdout.write(f"{state}  {check.name:<10}  {finding.text}")
            if finding.state == State.FAULT:
                faults.append(check.name)
        if faults:
            raise CommandError(f"To be mended: {', '.join(faults)}.")
