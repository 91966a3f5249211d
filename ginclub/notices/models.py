from django.conf import settings
from django.db import models
from django.utils import timezone


class Kind(models.TextChoices):
    TURN = "turn"
    REMINDER = "reminder"
    INVITATION = "invitation"
    RESULT = "result"
    KUDOS = "kudos"
    MODERATION = "moderation"


class Notice(models.Model):
    """Something that a player is still to be told. It is put into words only when it is sent."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    writer = models.CharField(max_length=40)
    facts = models.JSONField(default=dict)
    topic = models.CharField(max_length=60, blank=True, db_index=True)
    place = models.CharField(max_length=60, blank=True)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.topic}"
