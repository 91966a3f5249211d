"""Which checks there are, in the order in which they are shown."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.operations.checkup import club, machinery
from ginclub.operations.checkup.findings import Check, Finding, State, checks_requested, note
from ginclub.operations.https.check import check_certificate

DATABASE = Check("database", pgettext_lazy("check", "Database"), machinery.check_database)
OTHERS = [
    Check("broker", pgettext_lazy("check", "Broker"), machinery.check_broker, needs_database=False),
    Check("clock", pgettext_lazy("check", "Clock"), club.check_clock),
    Check("mail", pgettext_lazy("check", "Mail"), machinery.check_mail),
    Check("outbox", pgettext_lazy("check", "Delivery"), club.check_outbox),
    Check("disk", pgettext_lazy("check", "Disk"), machinery.check_disk, needs_database=False),
    Check("backup", pgettext_lazy("check", "Backup"), club.check_backup),
    Check("offsite", pgettext_lazy("check", "Copy elsewhere"), club.check_offsite),
    Check("https", pgettext_lazy("check", "Certificate"), check_certificate),
    Check("owner", pgettext_lazy("check", "Owner"), club.check_owner),
    Check("moderator", pgettext_lazy("check", "Moderators"), club.check_moderator),
    Check(
        "settings",
        pgettext_lazy("check", "Settings"),
        machinery.check_settings,
        needs_database=False,
    ),
]
# No admin sees it, since it could betray a complaint.
SWEEPS = Check("sweeps", pgettext_lazy("check", "Sweeps"), club.check_sweeps)


def examine(viewer: Player | None = None) -> Iterator[tuple[Check, Finding]]:
    """What this admin may know, or with no viewer, everything."""
    database = DATABASE.run()
    yield DATABASE, database
    answers: list[Any] = checks_requested.send(None, viewer=viewer)
    of_apps = [check for _receiver, check in answers]
    for check in OTHERS + of_apps + ([] if viewer else [SWEEPS]):
        if check.needs_database and database.state == State.FAULT:
            yield check, note(_("Cannot be checked until the database is in order."))
        else:
            yield check, check.run()
