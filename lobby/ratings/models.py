from django.db import models

from games.models import Match
from ginclub.accounts.models import Player
from lobby.ratings.skill import SPREAD, START, Skill


class StoredSkill(models.Model):
    mean = models.FloatField(default=START)
    uncertainty = models.FloatField(default=SPREAD)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.uncertainty)


class Rating(StoredSkill):
    """Where a player's changes have led. It outlives them with no name, as others' rest on it."""

    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="+")
    matches = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.skill.value)


class RatingChange(StoredSkill):
    """One seat's rating after one match."""

    rating = models.ForeignKey(Rating, models.PROTECT, related_name="changes", db_index=False)
    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    gain = models.SmallIntegerField()  # between the whole values that are shown
    lost_on_time = models.BooleanField()
    at = models.DateTimeField()  # never before either player's last change

    class Meta:
        ordering = ["at", "pk"]
        indexes = [models.Index(fields=["rating", "at"], name="rating_history")]
        constraints = [models.UniqueConstraint("match", "seat", name="a_match_is_rated_once")]

    def __str__(self) -> str:
        return f"{self.gain:+} in {self.match_id}"
