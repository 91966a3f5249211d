from django.db import models
from django.urls import reverse

from games.models import Match
from ginclub import ids
from ginclub.accounts.models import Player
from ginclub.state.identity import address


class ReplayLink(models.Model):
    """Whoever has its token may watch a finished match."""

    token = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    shared_by = models.ForeignKey(Player, models.CASCADE, related_name="+")
    shared_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"The link to {self.match_id}"

    @property
    def url(self) -> str:
        return address() + reverse("shared_replay", args=[self.token])
