"""The rows that sweeps keep failing on."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from ginclub.operations.models import FailedRow

# A row that still fails is tried again well within this.
RECENT = timedelta(minutes=20)


def note_failure(what: str, *, for_admins: bool = False) -> None:
    latest = {"at": timezone.now(), "for_admins": for_admins}
    FailedRow.objects.update_or_create(what=what[:200], defaults=latest)


def failing_rows() -> QuerySet[FailedRow]:
    return FailedRow.objects.filter(at__gt=timezone.now() - RECENT).order_by("what")


def forget_old() -> None:
    FailedRow.objects.filter(at__lte=timezone.now() - RECENT).delete()
