from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.clock.deadlines import elapsed_at
from games.models import Match, StoredTerms
from games.wording.labels import player_name
from ginclub import ids
from ginclub.accounts.models import Player
from ginclub.state.uptime import Uptime
from lobby.championships.rules.outcomes import Ground, Outcome
from lobby.championships.rules.standings import Standing, standings

LONGEST_NAME = 60


class ChampionshipStatus(models.TextChoices):
    OPEN = "open", pgettext_lazy("championship", "Entries are open")
    RUNNING = "running", pgettext_lazy("championship", "Under way")
    FINISHED = "finished", pgettext_lazy("championship", "Finished")
    CALLED_OFF = "called_off", pgettext_lazy("championship", "Called off")


UNFINISHED = (ChampionshipStatus.OPEN, ChampionshipStatus.RUNNING)


class Championship(StoredTerms):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id)
    name = models.CharField(max_length=LONGEST_NAME)
    edition = models.PositiveIntegerField(default=1)
    repeat = models.BooleanField(default=False)
    stage_length = models.DurationField()
    group_size = models.PositiveSmallIntegerField()
    founded_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)  # null: when an admin starts it

    status = models.CharField(
        max_length=10, choices=ChampionshipStatus, default=ChampionshipStatus.OPEN, db_index=True
    )
    ended_at = models.DateTimeField(null=True)
    champion = models.ForeignKey("Participant", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-founded_at", "pk"]

    def __str__(self) -> str:
        if self.edition == 1:
            return self.name
        return _("%(name)s, no. %(edition)d") % {"name": self.name, "edition": self.edition}

    def get_absolute_url(self) -> str:
        return reverse("championship", args=[self.id])

    @property
    def stage_days(self) -> float:
        return self.stage_length / timedelta(days=1)

    def founding_keys(self) -> dict[str, Any]:
        """What an admin chooses."""
        keys = ("name", "starts_at", "stage_days", "group_size", "rated", "repeat")
        return {key: getattr(self, key) for key in keys} | {"rules": self.parsed_rules}


class Entrant(models.Model):
    championship = models.ForeignKey(
        Championship, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("championship", "player", name="entered_once")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.championship_id}"


class Stage(models.Model):
    championship = models.ForeignKey(
        Championship, models.CASCADE, related_name="stages", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField()
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # without outages, until it closes
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("championship", "number", name="one_such_stage")]

    def __str__(self) -> str:
        return _("Final") if self.is_final else _("Stage %(number)d") % {"number": self.number}

    def date(self, uptime: Uptime | None = None) -> datetime:
        """When it really ends: later by every outage before then."""
        if self.closed_at:
            return self.ends_at
        outages = (uptime or Uptime()).outages_since(self.started_at)
        return elapsed_at(self.started_at, self.ends_at - self.started_at, outages)

    def is_past(self, uptime: Uptime) -> bool:
        """For certain: an outage is dated back to the last heartbeat, and could still move it."""
        if uptime.pulse is None or uptime.open_until is None:
            return False
        return self.date(uptime) <= min(uptime.open_until, uptime.pulse.clock_at)


class Group(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="groups", db_index=False)
    number = models.PositiveSmallIntegerField()
    is_dealt = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)  # grows whenever its table changes

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("stage", "number", name="one_such_group")]

    def __str__(self) -> str:
        return _("Group %(number)d") % {"number": self.number}

    def standings(self) -> list[tuple["Participant", Standing]]:
        """Best first. For many groups, prefetch `with_players()` and `pairings`."""
        by_lot = {participant.lot: participant for participant in self.participants.all()}
        return [(by_lot[row.lot], row) for row in standings(by_lot, self.outcomes())]

    def outcomes(self) -> dict[tuple[int, int], Outcome]:
        return {p.lots: outcome for p in self.pairings.all() if (outcome := p.outcome)}

    def has_a_winner(self) -> bool:
        return self.participants.filter(won_group=True).exists()


class Participant(models.Model):
    """A player in one stage. The row outlives them, so that others' results stand."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    lot = models.PositiveSmallIntegerField()  # from 1; the lower takes the last tie
    withdrawn = models.BooleanField(default=False)
    won_group = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("group", "lot", name="one_lot_each")]

    def __str__(self) -> str:
        return player_name(self.player) if self.player else _("A former member")

    @property
    def is_out(self) -> bool:
        player = self.player
        return self.withdrawn or player is None or not player.is_active or player.is_banned

    def counting(self) -> models.QuerySet["Pairing"]:
        """Their matches in this stage that have no result yet."""
        own = models.Q(host_lot=self.lot) | models.Q(guest_lot=self.lot)
        return Pairing.objects.filter(own, group=self.group_id, ground="")


def with_players() -> "models.Prefetch[str]":
    """Joined: prefetching the players themselves would take an OR each, and SQLite allows 1,000."""
    return models.Prefetch("participants", Participant.objects.select_related("player"))


class Pairing(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="pairings", db_index=False)
    host_lot = models.PositiveSmallIntegerField()
    guest_lot = models.PositiveSmallIntegerField()
    # Null if one of the two was out before the deal.
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    score = models.JSONField()  # by seat; it stops with the outcome, though the match may play on

    # The outcome, once there is one.
    ground = models.CharField(max_length=11, blank=True)
    points = models.JSONField(null=True)
    differences = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("group", "host_lot", "guest_lot", name="meet_once")]

    def __str__(self) -> str:
        return f"{self.host_lot} and {self.guest_lot} in group {self.group_id}"

    @property
    def lots(self) -> tuple[int, int]:
        return self.host_lot, self.guest_lot

    @property
    def outcome(self) -> Outcome | None:
        if self.points is None or self.differences is None:
            return None
        return Outcome(Ground(self.ground), tuple(self.points), tuple(self.differences))
