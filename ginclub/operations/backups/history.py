"""When the club was last backed up, when a copy last left the machine, and why one could not."""

from datetime import datetime, timedelta

from django.utils import timezone

from ginclub.state import keys
from ginclub.state.config import config

TAKEN, SENT, CARRIED_OFF = "last_backup", "last_copy_sent", "last_copy_carried_off"
FAILURE_TOLD, TRIED = "last_failure_told", "last_copy_tried"
# How long a copy counts. One that is carried off by hand cannot be asked for each night.
GOOD_FOR = {SENT: timedelta(days=2), CARRIED_OFF: timedelta(days=7)}
FAILURE = "copy_failure"


def note(event: str, at: datetime | None = None) -> None:
    keys.write(event, (at or timezone.now()).isoformat())


def moment(event: str) -> datetime | None:
    noted = keys.read(event)
    return datetime.fromisoformat(noted) if noted else None


def last_backup() -> datetime | None:
    """On the machine or off it. One that never reached the bucket is none."""
    return max(filter(None, map(moment, (TAKEN, *GOOD_FOR))), default=None)


def last_copy_elsewhere() -> datetime | None:
    """Of those that still count."""
    copies = [(at, life) for event, life in GOOD_FOR.items() if (at := moment(event))]
    return max((at for at, life in copies if at + life > timezone.now()), default=None)


def failure() -> str:
    """Why the last try to send a copy failed, if it did."""
    return keys.read(FAILURE) if config.GINCLUB_BACKUP_URL else ""
