"""A match as its pages know it. A template never gets the row, which holds the secret."""

from dataclasses import dataclass
from datetime import datetime

from games.models import ClubPlayer, Match
from games.rules.entries import Seat
from games.terms import Pace, Terms
from games.wording.labels import seat_name
from ginclub.accounts.models import Player


@dataclass(frozen=True)
class Seating:
    id: str
    url: str
    terms: Terms
    limit: int
    is_running: bool
    ended_at: datetime | None
    opponent: str
    short_name: str  # beside the face, which says that a club player is a program
    face: Player | str | None  # the opponent, or a club player's level
    with_a_person: bool
    is_live: bool
    is_deal_of_the_day: bool


def seating_of(match: Match, seat: Seat) -> Seating:
    name = seat_name(match, 1 - seat)
    return Seating(
        id=match.pk,
        url=match.get_absolute_url(),
        terms=match.terms,
        limit=match.limit,
        is_running=match.is_running,
        ended_at=match.ended_at,
        opponent=name,
        short_name=str(ClubPlayer(match.club_player).label) if match.club_player else name,
        face=match.club_player or match.player_at(1 - seat),
        with_a_person=match.player_at(1 - seat) is not None,
        is_live=match.pace == Pace.LIVE,
        is_deal_of_the_day=match.closes_at is not None,
    )
