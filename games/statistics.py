"""How players have done, over all their matches."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Count, IntegerField, Q, Sum
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from games.models import Match, Status


@dataclass
class Standing:
    played: int = 0  # finished matches against people
    won: int = 0
    turns_made: int = 0
    turns_missed: int = 0

    @property
    def punctuality(self) -> float | None:
        """The share of turns made in time, once there is a turn to count."""
        turns = self.turns_made + self.turns_missed
        return self.turns_made / turns if turns else None


def standings(player_ids: Collection[int]) -> dict[int, Standing]:
    """In two queries. Matches with a club player are practice, and do not count."""
    found = {player_id: Standing() for player_id in player_ids}
    for seat, column in enumerate(("host", "guest")):
        matches = Match.objects.filter(**{f"{column}__in": player_ids}, club_player="")
        rows = matches.values_list(column).annotate(
            played=Count("pk", filter=Q(status=Status.FINISHED)),
            won=Count("pk", filter=Q(winner=seat)),
            made=_total(seat, "turns_made"),
            missed=_total(seat, "turns_missed"),
        )
        for player_id, played, won, made, missed in rows:
            standing = found[player_id]
            standing.played += played
            standing.won += won
            standing.turns_made += made
            standing.turns_missed += missed
    return found


def _total(seat: int, name: str) -> Sum:
    return Sum(Cast(KT(f"snapshot__attendance__{seat}__{name}"), IntegerField()))
