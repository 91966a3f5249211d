from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from ginclub.operations.models import FailedRow
from ginclub.sweeps import row_failed


@receiver(row_failed)
def note_failure(what: str, for_admins: bool = False, **kwargs: Any) -> None:
    latest = {"at": timezone.now(), "for_admins": for_admins}
    FailedRow.objects.update_or_create(what=what[:200], defaults=latest)
