"""A match in JSON, as one seat sees it."""

from collections.abc import Iterable
from typing import Any

from games.api.shapes import MatchSerializer
from games.clock.deadlines import Timekeeper
from games.log.records import write_player
from games.models import Match
from games.rules.fair_deal import commitment
from games.rules.score import write_sheet
from games.rules.view import legal_moves
from ginclub.accounts.models import Player

# Building a serializer's fields costs more than using them, and every move answers with this one.
_SHAPE = MatchSerializer()


class SeatedMatch:
    """What `MatchSerializer` reads: the seat's view, and all that stands round it."""

    def __init__(self, match: Match, player: Player, keeper: Timekeeper) -> None:
        self.match, self.view = match, match.view(match.seat_of(player))
        self.commitment = commitment(match.secret)
        self.players = [write_player(match, seat) for seat in (0, 1)]
        self.deadline = keeper.deadline(match) if match.is_running else None
        self.now = keeper.now
        self.legal = legal_moves(self.view)
        self.open_hands = match.open_views(self.view.seat)
        self.hands = write_sheet(self.view.sheet)["hands"]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.view, name)


def write_match(match: Match, player: Player, keeper: Timekeeper | None = None) -> dict[str, Any]:
    return dict(_SHAPE.to_representation(SeatedMatch(match, player, keeper or Timekeeper())))


def write_matches(matches: Iterable[Match], player: Player) -> list[dict[str, Any]]:
    matches = list(matches)
    keeper = Timekeeper(matches)
    return [write_match(match, player, keeper) for match in matches]
