from django.db import models
from django.db.models.functions import Coalesce

from games.models import ClubPlayer
from ginclub.accounts.models import Player


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


class Scorecard(models.Model):
    """A player's totals against people. The one row with no player holds the whole club's."""

    player = models.OneToOneField(Player, models.CASCADE, null=True, related_name="+")

    # Added at each hand's end.
    hands = models.PositiveIntegerField(default=0)
    hands_won = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)
    gins = models.PositiveIntegerField(default=0)
    undercuts_made = models.PositiveIntegerField(default=0)
    undercuts_suffered = models.PositiveIntegerField(default=0)
    knocks = models.PositiveIntegerField(default=0)  # without gin
    knock_deadwood = models.PositiveBigIntegerField(default=0)

    # Added at each match's end.
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    turns_made = models.PositiveBigIntegerField(default=0)
    turns_missed = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(Coalesce("player", 0), name="one_club_scorecard")]

    def __str__(self) -> str:
        return f"of player {self.player_id}" if self.player_id else "of the club"

    @property
    def punctuality(self) -> float | None:
        """The share of turns made in time, once there is a turn to count."""
        return _ratio(self.turns_made, self.turns_made + self.turns_missed)

    @property
    def percent_in_time(self) -> int | None:
        """Rounded down, so that 100 means no miss at all."""
        turns = self.turns_made + self.turns_missed
        return 100 * self.turns_made // turns if turns else None

    @property
    def win_rate(self) -> float | None:
        return _ratio(self.hands_won, self.hands)

    @property
    def points_a_hand(self) -> float | None:
        return _ratio(self.points, self.hands)

    @property
    def gin_rate(self) -> float | None:
        return _ratio(self.gins, self.hands)

    @property
    def undercut_rate(self) -> float | None:
        return _ratio(self.undercuts_made, self.hands)

    @property
    def undercut_against_rate(self) -> float | None:
        return _ratio(self.undercuts_suffered, self.hands)

    @property
    def deadwood_at_knock(self) -> float | None:
        return _ratio(self.knock_deadwood, self.knocks)


class HeadToHead(models.Model):
    """A player's finished matches against one person, or against one club player."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    club_player = models.CharField(max_length=7, choices=ClubPlayer, blank=True)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "opponent", name="one_row_an_opponent"),
            models.UniqueConstraint(
                "player",
                "club_player",
                condition=models.Q(opponent=None),
                name="one_row_a_club_player",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} against {self.opponent_id or self.club_player}"

    @property
    def lost(self) -> int:
        return self.played - self.won
