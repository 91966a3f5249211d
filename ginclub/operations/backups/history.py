"""When the club was last backed up, when a copy last left the machine, and why one could not."""

from datetime import datetime, timedelta

from django.utils import timezone

from ginclub.models import Key
from ginclub.state.config import config

TAKEN, SENT, CARRIED_OFF = "last_backup", "last_copy_sent", "last_copy_carried_off"
FAILURE_TOLD, TRIED = "last_failure_told", "last_copy_tried"
# How long a copy counts. One that is carried off by hand cannot be asked for each night.
GOOD_FOR = {SENT: timedelta(days=2), CARRIED_OFF: timedelta(days=7)}
_FAILURE = "copy_failure"


def note(event: str, at: datetime | None = None) -> None:
    Key.objects.update_or_create(name=event, defaults={"value": (at or timezone.now()).isoformat()})


def moment(event: str) -> datetime | None:
    noted = Key.objects.filter(name=event).first()
    return datetime.fromisoformat(noted.value) if noted else None


def last_copy_elsewhere() -> datetime | None:
    """Of those that still count."""
    copies = [(at, life) for event, life in GOOD_FOR.items() if (at := moment(event))]
    return max((at for at, life in copies if at + life > timezone.now()), default=None)


def note_copy_sent() -> None:
    note(SENT)
    forget_failure()


def note_copy_failed(answer: str) -> None:
    Key.objects.update_or_create(name=_FAILURE, defaults={"value": answer})


def forget_failure() -> None:
    Key.objects.filter(name=_FAILURE).delete()


def failure() -> str:
    """Why the last try to send a copy failed, if it did."""
    if not config.GINCLUB_BACKUP_URL:
        return ""
    return Key.objects.filter(name=_FAILURE).values_list("value", flat=True).first() or ""


def forget_copies() -> None:
    """They are locked with a key that has been replaced, and so is most likely lost."""
    Key.objects.filter(name__in=[*GOOD_FOR, TRIED]).delete()
