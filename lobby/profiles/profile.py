"""What the club shows of a player. It holds no time of last visit and no sanction."""

from dataclasses import dataclass
from datetime import date

from ginclub.accounts.models import Player
from lobby.afterword.authority import authority_of, partners_of
from lobby.statistics.scorecards import scorecards_of


@dataclass(frozen=True)
class Profile:
    name: str
    face: str
    is_program: bool
    authority: int
    partners: int
    played: int
    won: int
    punctuality: float | None
    joined: date


def profile_of(player: Player) -> Profile:
    scorecard = scorecards_of([player.pk])[player.pk]
    return Profile(
        name=player.name,
        face=player.shown_face,
        is_program=player.is_program,
        authority=authority_of(player),
        partners=partners_of(player),
        played=scorecard.played,
        won=scorecard.won,
        punctuality=scorecard.punctuality,
        joined=player.joined_at.date(),
    )
