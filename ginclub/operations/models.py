from django.db import models


class FailedRow(models.Model):
    """A row that a sweep had to go past. Kept here, since a worker may be on another machine."""

    what = models.CharField(primary_key=True, max_length=200)
    at = models.DateTimeField()
    for_admins = models.BooleanField(default=False)  # whether it can betray no complaint

    def __str__(self) -> str:
        return self.what
