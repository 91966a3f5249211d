from django.db import models

from ginclub.accounts.models import Player


class Reader(models.Model):
    """Where the weekly letters to a member stand. The row comes with their first week away."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField()  # when to look again for something to tell
    written_on = models.DateField(null=True)
    unanswered = models.PositiveSmallIntegerField(default=0)  # letters in a row, up to that one

    def __str__(self) -> str:
        return f"reader {self.player_id}"
