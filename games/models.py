from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.rules.entries import Seat
from games.rules.fair_deal import Seed
from games.rules.position import Position
from games.rules.snapshot import read_position
from games.rules.variants import Rules, read_rules
from games.rules.view import SeatView, open_views, seat_view
from games.terms import OnTimeout, Pace, Terms
from ginclub import ids
from ginclub.accounts.models import Player

CLUB_PLAYER_SEAT = 1  # the host is seat 0, and a club player is always the guest


class Status(models.TextChoices):
    ACTIVE = "active", pgettext_lazy("match", "Active")
    FINISHED = "finished", pgettext_lazy("match", "Finished")
    ABORTED = "aborted", pgettext_lazy("match", "Aborted")


class ClubPlayer(models.TextChoices):
    NOVICE = "novice", _("Novice")
    REGULAR = "regular", _("Regular")
    EXPERT = "expert", _("Expert")


class ExtensionReason(models.TextChoices):
    """Why a deadline moved."""

    OUTAGE = "outage"
    GIFT = "gift"
    AWAY = "away"
    RECONNECT = "reconnect"


class StoredTerms(models.Model):
    """The columns in which an invitation and a match keep their terms."""

    pace = models.CharField(_("pace"), max_length=5, choices=Pace, default=Pace.DAILY)
    on_timeout = models.CharField(max_length=7, choices=OnTimeout, default=OnTimeout.PASS)
    rules = models.JSONField(default=dict)
    rated = models.BooleanField(default=False)
    turn_days = models.PositiveSmallIntegerField(default=1)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        pace, on_timeout = Pace(self.pace), OnTimeout(self.on_timeout)
        return Terms(pace, on_timeout, self.parsed_rules, self.rated, self.turn_days)

    @property
    def parsed_rules(self) -> Rules:
        return read_rules(self.rules)

    @property
    def covers_absence(self) -> bool:
        return self.pace == Pace.DAILY and self.on_timeout == OnTimeout.PASS


HAS_A_RESULT = models.Q(status="finished", club_player="")  # between people


def on_the_turn_of(player: Player | int) -> models.Q:
    return models.Q(host=player, turn=0) | models.Q(guest=player, turn=1)


class MatchQuerySet(models.QuerySet["Match"]):
    def of(self, player: Player | int) -> "MatchQuerySet":
        return self.filter(models.Q(host=player) | models.Q(guest=player))

    def running(self) -> "MatchQuerySet":
        return self.filter(status=Status.ACTIVE)

    def nearest_deadline_first(self) -> "MatchQuerySet":
        return self.running().order_by("deadline", "pk")

    def waiting_for(self, player: Player) -> "MatchQuerySet":
        return self.nearest_deadline_first().filter(on_the_turn_of(player))

    def by_urgency(self, player: Player) -> "MatchQuerySet":
        """This player's turn first, nearest deadline first, and ended matches latest first."""
        stage = models.Case(
            models.When(on_the_turn_of(player), then=0),
            models.When(status=Status.ACTIVE, then=1),
            default=2,
        )
        return self.of(player).order_by(stage, "deadline", "-ended_at", "pk")

    def with_players(self) -> "MatchQuerySet":
        return self.select_related("host", "guest")


class Match(StoredTerms):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    # A seat is empty once its player has left the club, and where a club player sits.
    host = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", db_index=False, verbose_name=_("host")
    )
    guest = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name=_("guest"),
    )
    club_player = models.CharField(_("club player"), max_length=7, choices=ClubPlayer, blank=True)
    limit = models.PositiveIntegerField("seconds for a turn")
    secret = models.CharField(max_length=64)
    entropy = models.JSONField()
    scheme = models.PositiveSmallIntegerField(default=1)  # of the shuffle
    started_at = models.DateTimeField(_("started"))
    # Why a match that began as rated is so no longer, as a code that `lobby.ratings` words.
    unrated_because = models.CharField(max_length=20, blank=True)

    paired = models.BooleanField(default=False)  # by the club, from those who want a match
    in_championship = models.BooleanField(default=False)
    # While the match counts there, absences and automatic gifts do not apply.
    strict_clock = models.BooleanField(default=False)
    # Its stage's end, without the outages since the deal.
    counts_until = models.DateTimeField(null=True)

    # The deal of the day has one deadline for all its turns, which nothing extends,
    closes_at = models.DateTimeField(null=True)
    # and its decks are other players' too.
    sealed_until = models.DateTimeField(null=True)

    # The rest caches the fold of the log. Only `games.log.append.fold` sets it.
    version = models.PositiveIntegerField(default=0)
    played_version = models.PositiveIntegerField(default=0)  # after the last card played or dealt
    snapshot = models.JSONField()
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.ACTIVE)
    winner = models.PositiveSmallIntegerField(null=True)
    ended_at = models.DateTimeField(null=True)
    turn = models.PositiveSmallIntegerField(null=True)
    turn_version = models.PositiveIntegerField(default=0)  # tells one turn from the next
    turn_started_at = models.DateTimeField(null=True)
    allowance = models.DurationField(null=True)  # this turn's time, outside outages and absences
    gifts = models.PositiveSmallIntegerField(default=0)
    reconnects = models.JSONField()
    # The stored deadline. `games.clock.deadlines` adds the outages that are not yet credited.
    deadline = models.DateTimeField(null=True, db_index=True)
    club_player_due_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("to choose or view", "match")
        verbose_name_plural = _("matches")
        indexes = [
            # Every page counts the turns that wait, and must not pay for a player's past matches.
            models.Index(fields=["host", "status", "ended_at"], name="match_host"),
            models.Index(fields=["guest", "status", "ended_at"], name="match_guest"),
            models.Index(fields=["ended_at", "id"], condition=HAS_A_RESULT, name="match_results"),
            # With the nulls in it, SQLite would take this index to look for due deadlines too.
            models.Index(
                fields=["club_player_due_at"],
                condition=models.Q(club_player_due_at__isnull=False),
                name="match_club_player_due",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="not_against_oneself", condition=~models.Q(host=models.F("guest"))
            ),
            models.CheckConstraint(
                name="a_running_match_has_a_deadline",
                condition=models.Q(status="active", deadline__isnull=False, turn__isnull=False)
                | ~models.Q(status="active") & models.Q(deadline=None, turn=None),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @cached_property
    def position(self) -> Position:
        """Holds hidden cards. Whatever goes to a player comes from `view`."""
        return read_position(self.snapshot)

    def view(self, seat: Seat, number: int | None = None) -> SeatView:
        """Of the hand to be played next, or of the open hand with that number."""
        return seat_view(self.position, seat, number)

    def open_views(self, seat: Seat) -> list[SeatView]:
        return open_views(self.position, seat)

    @property
    def is_running(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def is_sealed(self) -> bool:
        """Whether the decks and the secret stay hidden for now, even once the match has ended."""
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    @property
    def seated_by_club(self) -> bool:
        """Neither player started it, or was there to see it dealt."""
        return self.paired or self.in_championship

    @property
    def has_hints(self) -> bool:
        return bool(self.club_player) and self.closes_at is None

    @property
    def covers_absence(self) -> bool:
        return super().covers_absence and not self.strict_clock and self.closes_at is None

    @property
    def seed(self) -> Seed:
        return Seed(self.secret, (self.entropy[0], self.entropy[1]), self.scheme)

    @property
    def place(self) -> str:
        return f"table:{self.id}"

    def player_at(self, seat: Seat | None) -> Player | None:
        return None if seat is None else self.guest if seat else self.host

    def seat_of(self, player: Player) -> Seat:
        return (self.host_id, self.guest_id).index(player.pk)

    def opponent_of(self, player: Player) -> Player | None:
        return self.player_at(1 - self.seat_of(player))

    def is_club_player(self, seat: Seat | None) -> bool:
        return bool(self.club_player) and seat == CLUB_PLAYER_SEAT


class LogEntry(models.Model):
    """One row of a match's log. Triggers in the database refuse to change or delete it."""

    pk = models.CompositePrimaryKey("match_id", "number")
    match = models.ForeignKey(Match, models.PROTECT, related_name="log", db_index=False)
    number = models.PositiveIntegerField()  # from 0
    hand = models.PositiveIntegerField()  # from 1
    at = models.DateTimeField()
    data = models.JSONField()  # as in a record

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.number}"


class SeatNotes(models.Model):
    """What one player keeps beside a match, outside its log."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    hands_seen = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    orders = models.JSONField(default=dict)  # by an open hand's number, its cards' names

    class Meta:
        constraints = [models.UniqueConstraint("match", "player", name="one_notebook_a_seat")]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.match_id}"


class Absence(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    start = models.DateTimeField()
    end = models.DateTimeField()

    class Meta:
        ordering = ["start"]

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Patience(models.Model):
    """A player always waits for this partner, so the clock gives time on their behalf."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    partner = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("player", "partner", name="patient_once")]

    def __str__(self) -> str:
        return f"{self.player_id} waits for {self.partner_id}"
