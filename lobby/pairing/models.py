from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ginclub.accounts.models import Player

MOST_MATCHES = 5
USUAL_MATCHES = 2  # what one tap asks for: when one ends, the other goes on


class Pause(models.TextChoices):
    """Why the club deals nothing. The first two are stored, and last until the member resumes."""

    TIMEOUT = "timeout", _("Your time ran out in a match, so the club stopped dealing new ones.")
    QUIET = "quiet", _("You did not come for a week, so the club stopped dealing new matches.")
    MISSED_TURN = "missed_turn", _("You missed a turn. The club deals again once you have played.")
    AWAY = "away", _("The club deals again after your time away.")
    BARRED = "barred", _("The club deals again once you may start a match.")


class WishQuerySet(models.QuerySet["Wish"]):
    def willing(self) -> "WishQuerySet":
        return self.filter(matches__gt=0, paused="", player__is_active=True)


class Wish(models.Model):
    """How many matches a member likes to have going. Without a row, none."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    matches = models.PositiveSmallIntegerField(default=0)
    paused = models.CharField(max_length=12, blank=True)  # a Pause
    chosen_at = models.DateTimeField(null=True)
    asked_at = models.DateTimeField(null=True)  # by the organiser
    # From when they may have room. Null while they have none, so that the sweep never reads them.
    ready_at = models.DateTimeField(null=True, db_index=True)

    objects = WishQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "wishes"
        constraints = [
            models.CheckConstraint(
                name="a_few_matches", condition=models.Q(matches__lte=MOST_MATCHES)
            )
        ]

    def __str__(self) -> str:
        return f"{self.matches} for {self.player_id}"

    @property
    def is_unanswered(self) -> bool:
        """They have never chosen, or the organiser has asked since."""
        return not self.chosen_at or bool(self.asked_at and self.asked_at > self.chosen_at)


class Call(models.Model):
    """A member was told that a newcomer's table waits."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    newcomer = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.player_id} to the table of {self.newcomer_id}"
