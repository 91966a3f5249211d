from datetime import timedelta

from django.db import models
from django.utils import timezone


class FailedRowQuerySet(models.QuerySet["FailedRow"]):
    def recent(self) -> "FailedRowQuerySet":
        """A row that still fails is tried again well within this time."""
        return self.filter(at__gt=timezone.now() - timedelta(minutes=20))


class FailedRow(models.Model):
    """A row that a sweep had to go past. Kept here, since a worker may be on another machine."""

    what = models.CharField(primary_key=True, max_length=200)
    at = models.DateTimeField()
    for_admins = models.BooleanField(default=False)  # whether it can betray no complaint

    objects = FailedRowQuerySet.as_manager()

    def __str__(self) -> str:
        return self.what
