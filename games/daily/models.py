from django.db import models

from games.models import Match
from games.rules.fair_deal import commitment
from ginclub.accounts.models import Player


class DailyDeal(models.Model):
    date = models.DateField(primary_key=True)
    ends_at = models.DateTimeField()  # kept, so that a change of time zone opens no deck early
    secret = models.CharField(max_length=64)
    scheme = models.PositiveSmallIntegerField()
    expert_points = models.SmallIntegerField()  # kept, since a later expert may play otherwise

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def commitment(self) -> str:
        return commitment(self.secret)


class Attempt(models.Model):
    """One player's one try at a deal."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    on_the_day = models.BooleanField()  # a guest's is not, and counts in no chart or streak
    points = models.SmallIntegerField(null=True)  # once played to the end; negative if lost
    streak = models.PositiveIntegerField(default=0)  # with this day in it

    class Meta:
        constraints = [models.UniqueConstraint("player", "deal", name="one_try_a_deal")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.deal_id}"
