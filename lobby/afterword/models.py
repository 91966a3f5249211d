from django.db import models
from django.utils import timezone

from games.models import Match
from ginclub.accounts.models import Player

STANDING = models.Q(carries_points=True, revoked=False)  # what Authority is the sum of
UNREAD = models.Q(delivered=True, seen=False, hidden=False, giver__isnull=False)


class KudosQuerySet(models.QuerySet["Kudos"]):
    def waiting_for(self, player: Player) -> "KudosQuerySet":
        return self.filter(UNREAD, receiver=player)


class Kudos(models.Model):
    """Warm words after a match. When a player leaves, the words go and the points stay."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    giver = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    receiver = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    pair = models.CharField(max_length=40)  # tells partners apart even after one has left
    text = models.TextField(blank=True)
    phrase = models.CharField(max_length=100, blank=True)  # keys, if the words are ready phrases
    at = models.DateTimeField(default=timezone.now)
    carries_points = models.BooleanField()

    # The giver is shown none of these: they could betray a block or a complaint.
    delivered = models.BooleanField(default=True)
    seen = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    revoked = models.BooleanField(default=False)

    objects = KudosQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "kudos"
        ordering = ["at", "pk"]
        # Words without points have no limit, and no lobby may have to walk through them.
        indexes = [
            models.Index(fields=["giver", "receiver"], condition=STANDING, name="kudos_given"),
            models.Index(fields=["receiver", "giver"], condition=STANDING, name="kudos_received"),
            models.Index(fields=["receiver", "at"], condition=UNREAD, name="kudos_unread"),
            models.Index(fields=["at", "revoked"], name="kudos_lately"),
        ]
        constraints = [models.UniqueConstraint("match", "giver", name="one_kudos_a_seat")]

    def __str__(self) -> str:
        return f"{self.giver_id} at {self.match_id}"

    def reached(self, player: Player) -> bool:
        return self.receiver_id == player.pk and self.delivered and self.giver_id is not None
