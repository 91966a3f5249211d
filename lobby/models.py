from datetime import timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils import timezone

from games.models import Match, StoredTerms
from games.rules.fair_deal import commitment
from games.terms import Pace
from ginclub import ids
from ginclub.accounts.models import Player
from ginclub.models import Presence

PLACE = "invitation:"
KEPT_AFTER_EXPIRY = timedelta(days=30)
RELOAD_GRACE = timedelta(seconds=10)  # so that reloading the page is not leaving it


class State(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


def _in_time() -> Q:
    """A live invitation outlasts its time for as long as its host waits on its page."""
    now = timezone.now()
    waiting = Presence.objects.filter(
        player=OuterRef("host"),
        place=Concat(Value(PLACE), OuterRef("pk")),
        until__gt=now - RELOAD_GRACE,
    )
    return Q(expires_at__gt=now) | Q(Exists(waiting), pace=Pace.LIVE)


def host_is_barred() -> Q:
    """The opposite of `may_play`, for a query of invitations."""
    sanctioned = Q(host__banned_at__isnull=False) | Q(host__suspended_until__gt=timezone.now())
    return sanctioned | Q(host__must_confirm=True)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(_in_time(), state=State.OPEN)

    def lapsed(self) -> "InvitationQuerySet":
        """Out of time, and not yet marked so."""
        return self.filter(~_in_time(), state=State.OPEN, expires_at__lte=timezone.now())

    def close(self, state: State) -> None:
        self.filter(state=State.OPEN).update(state=state, closed_at=timezone.now())

    def with_players(self) -> "InvitationQuerySet":
        return self.select_related("host", "opponent")


class Invitation(StoredTerms):
    """A seat on offer: to whoever has the link, to one player by name, or to the whole club."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    host = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    opponent = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", db_index=False
    )
    public = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    secret = models.CharField(max_length=64)
    entropy = models.TextField(blank=True)  # the host's
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    closed_at = models.DateTimeField(null=True)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "expires_at"]),
            # A lobby's three lists, which skip from one host to the next.
            models.Index(
                fields=["state", "host", "created_at", "id"],
                condition=Q(public=True),
                name="invitation_tables",
            ),
            models.Index(
                fields=["opponent", "state", "host", "created_at", "id"], name="invitation_received"
            ),
            models.Index(fields=["host", "-state", "-created_at"], name="invitation_sent"),
        ]
        constraints = [
            models.CheckConstraint(
                name="accepted_means_a_match",
                condition=Q(state="accepted", match__isnull=False)
                | ~Q(state="accepted") & Q(match=None),
            ),
            models.CheckConstraint(
                name="an_open_table_names_nobody", condition=Q(public=False) | Q(opponent=None)
            ),
            models.UniqueConstraint(
                "rematch_of", name="one_rematch", condition=Q(state="accepted")
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.id])

    @property
    def commitment(self) -> str:
        return commitment(self.secret)

    @property
    def place(self) -> str:
        return PLACE + self.id


class OrphanedInvitation(models.Model):
    """The id of an invitation that went with a player who left, so that its link can say so."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH)
    since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("player", "other", name="blocked_once")]

    def __str__(self) -> str:
        return f"{self.player_id} blocks {self.other_id}"
