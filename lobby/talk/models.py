from django.db import models
from django.utils import timezone

from games.models import Match
from ginclub.accounts.models import Player


class Talk(models.Model):
    """The conversation at one table, from its first word or switch. It is no part of the log."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    # Both players learn of each change to it, so it counts only what both may know of.
    version = models.PositiveIntegerField(default=0)
    turned_off_by = models.JSONField(default=list)  # seats

    def __str__(self) -> str:
        return self.match_id


class Remark(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()
    phrase = models.CharField(max_length=100, blank=True)  # keys, if the words are ready phrases
    at = models.DateTimeField(default=timezone.now)

    # The speaker is shown none of these: they could betray a block or a complaint.
    delivered = models.BooleanField(default=True)
    seen = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.speaker_id} at {self.match_id}"
