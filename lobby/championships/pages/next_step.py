"""What a player has to do in a stage: their own matches, the most pressing first."""

from dataclasses import dataclass
from datetime import datetime

from games.clock.deadlines import Timekeeper
from games.models import Match
from ginclub.accounts.models import Player
from lobby.championships.overview import Cell, Row


@dataclass(frozen=True)
class OwnMatch:
    cell: Cell
    is_my_turn: bool = False
    deadline: datetime | None = None  # while it counts


def own_matches(row: Row, player: Player) -> list[OwnMatch]:
    cells = [cell for cell in row.cells if cell and cell.meeting.pairing.match_id]
    undecided = {c.meeting.pairing.match_id: c for c in cells if c.points is None}
    running = list(Match.objects.running().filter(pk__in=undecided).with_players())
    keeper = Timekeeper(running)
    running.sort(key=lambda match: (match.turn != match.seat_of(player), keeper.deadline(match)))
    first = [
        OwnMatch(undecided[match.pk], match.turn == match.seat_of(player), keeper.deadline(match))
        for match in running
    ]
    ids = {match.pk for match in running}
    return first + [OwnMatch(cell) for cell in cells if cell.meeting.pairing.match_id not in ids]
