"""The backups that the club takes by itself and keeps in its data folder."""

import logging
import os
import time
from datetime import date, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.db import opening
from ginclub.db.migration_state import MigrationState
from ginclub.notices.messages import Message
from ginclub.operations.backups import history
from ginclub.operations.backups.bucket import advice_on
from ginclub.operations.backups.taking import take_backup
from ginclub.operations.owner import tell_owner
from ginclub.state.config import config

logger = logging.getLogger(__name__)

NIGHT = timedelta(hours=3)  # after midnight, UTC
# Others than the nightly ones go by age: they hold the words of players who have since left.
KEPT_FOR = {"before-upgrade-*.ginclub": timedelta(days=30), ".*.part": timedelta(days=1)}


def folder() -> Path:
    return settings.GINCLUB_DATA / "backups"


def file_for(name: str) -> Path:
    try:
        folder().mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"GINCLUB_DATA is not a folder that can be written: {error}") from error
    return folder() / f"{name}.ginclub"


def back_up_before_upgrade(migrations: MigrationState) -> Path:
    """An interrupted upgrade keeps its first backup, which alone the older release can restore."""
    done, total = len(migrations.applied), migrations.total
    last = max(folder().glob("before-upgrade-*-to-*.ginclub"), key=os.path.getmtime, default=None)
    if last and last.stem.endswith(f"-to-{total}") and int(last.stem.split("-")[-3]) < done:
        return last
    path = file_for(f"before-upgrade-{timezone.now():%Y-%m-%d}-{done}-to-{total}")
    take_backup(path=path)
    return path


def night_of(moment: datetime) -> date:
    return (moment - NIGHT).date()


def tonights_file() -> Path:
    return file_for(f"nightly-{night_of(timezone.now())}")


def clear_out() -> None:
    nightly = sorted(folder().glob("nightly-*.ginclub"))
    for path in nightly[: -max(config.GINCLUB_BACKUPS_KEPT, 1)]:
        path.unlink(missing_ok=True)
    for pattern, age in KEPT_FOR.items():
        for path in folder().glob(pattern):
            if time.time() - path.stat().st_mtime > age.total_seconds():
                path.unlink(missing_ok=True)


def is_nightly() -> bool:
    """Only on one machine: among many, the backups would land wherever a worker happened to be."""
    one_machine = settings.GINCLUB_EMBEDDED or opening.sqlite_file()
    return bool(one_machine and config.GINCLUB_BACKUPS_KEPT)


def back_up_if_due() -> None:
    """A club that was off at night catches up."""
    if not is_nightly() or not opening.has_players():
        return
    try:
        if not (path := tonights_file()).exists():
            take_backup(path=path, quiet=True)
            clear_out()
    except CommandError as error:
        report_failure(str(error))


def report_failure(answer: str) -> None:
    """The owner is mailed once a night, however often it is tried."""
    logger.error("The nightly backup failed: %s", answer)
    told_at = history.moment(history.FAILURE_TOLD)
    if told_at and night_of(told_at) == night_of(timezone.now()):
        return
    history.note(history.FAILURE_TOLD)

    def write() -> Message:
        lines = [
            _("Tonight’s backup has failed: %s") % answer,
            advice_on(answer),
            _("The club keeps trying, and writes again tomorrow if it still fails."),
        ]
        path, button = reverse("setup_backups"), _("Open the backups")
        return Message(_("The club’s backup has failed"), [*filter(None, lines)], path, button)

    tell_owner(write)
