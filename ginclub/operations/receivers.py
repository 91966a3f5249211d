from typing import Any

from django.dispatch import receiver

from ginclub.operations.monitoring import (
    failures,  # noqa: F401 - importing them registers them
    gauges,  # noqa: F401 - importing them registers them
)
from ginclub.sweeps import row_failed


@receiver(row_failed)
def remember(what: str, **kwargs: Any) -> None:
    failures.note_failure(what)
