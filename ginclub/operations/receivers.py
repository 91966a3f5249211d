from typing import Any

from django.dispatch import receiver

from ginclub.operations.monitoring import failures
from ginclub.sweeps import row_failed


@receiver(row_failed)
def remember(what: str, for_admins: bool, **kwargs: Any) -> None:
    failures.note_failure(what, for_admins=for_admins)
