"""The checks of a club's set-up, which `ginclub doctor` and the status page both show."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext_lazy

from ginclub.operations.checkup import club, machinery
from ginclub.operations.checkup.findings import Check, Finding, State, note

__all__ = ["Check", "Finding", "State", "examine"]

DATABASE = Check("database", pgettext_lazy("check", "Database"), machinery.check_database)
OTHERS = [
    Check("broker", pgettext_lazy("check", "Broker"), machinery.check_broker, needs_database=False),
    Check("clock", pgettext_lazy("check", "Clock"), club.check_clock),
    Check("mail", pgettext_lazy("check", "Mail"), machinery.check_mail, needs_database=False),
    Check("outbox", pgettext_lazy("check", "Delivery"), club.check_outbox),
    Check("disk", pgettext_lazy("check", "Disk"), machinery.check_disk, needs_database=False),
    Check("backup", pgettext_lazy("check", "Backup"), club.check_backup),
    Check("moderator", pgettext_lazy("check", "Moderators"), club.check_moderator),
    Check("sweeps", pgettext_lazy("check", "Sweeps"), club.check_sweeps, for_admins=False),
    Check(
        "settings",
        pgettext_lazy("check", "Settings"),
        machinery.check_settings,
        needs_database=False,
    ),
]


def examine() -> Iterator[tuple[Check, Finding]]:
    database = DATABASE.run()
    yield DATABASE, database
    for check in OTHERS:
        if check.needs_database and database.state == State.FAULT:
            yield check, note(gettext("Cannot be checked until the database is in order."))
        else:
            yield check, check.run()
