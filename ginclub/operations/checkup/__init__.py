"""The checks of a club's set-up, which `ginclub doctor` and the status page both show."""

from collections.abc import Iterator

from django.utils.translation import gettext

from ginclub.accounts.models import Player
from ginclub.operations.checkup import club, machinery  # noqa: F401 - they register the frame's
from ginclub.operations.checkup.findings import CHECKS, Check, Finding, State, note

__all__ = ["Check", "Finding", "State", "examine"]


def examine(viewer: Player | None = None) -> Iterator[tuple[Check, Finding]]:
    """What this admin may know, or with no viewer, everything."""
    others = dict(CHECKS)
    first = others.pop("database")
    database = first.run(viewer)
    yield first, database
    for check in others.values():
        if viewer and not check.for_admins:
            continue
        if check.needs_database and database.state == State.FAULT:
            yield check, note(gettext("Cannot be checked until the database is in order."))
        else:
            yield check, check.run(viewer)
