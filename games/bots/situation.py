"""What all the options of one turn share: the stock, the score and the opponent's ways."""

from games.bots.evidence import Evidence
from games.bots.network import Features
from games.bots.stakes import LOSES, WINS
from games.rules.hand import LAST_STOCK
from games.rules.showdown import Result
from games.rules.view import SeatView


def situation(view: SeatView, evidence: Evidence, stakes: list[float]) -> Features:
    draws_left, takes = view.stock - LAST_STOCK, evidence.known.bit_count()
    return (
        draws_left / 15,
        max(8 - draws_left, 0) / 4,
        draws_left <= 1,
        min(evidence.turns, 4) / 2,
        takes / 2,
        takes > 0,
        evidence.took_last,
        evidence.last_values[-1] / 5,
        sum(evidence.last_values) / 15,
        max(evidence.last_values) / 5,
        view.knock_limit / 10,
        stakes[WINS] * 3,
        (stakes[WINS] + stakes[WINS + 1]) * 3,
        (stakes[LOSES] + stakes[LOSES + 1]) * 3,
        sum(stakes[:LOSES]) * 2,
        *_habits(view),
    )


def _habits(view: SeatView) -> Features:
    """How often the score sheet shows the opponent knocking, and holding out for gin."""
    them = 1 - view.seat
    knocked = held_out = 0.0
    for line in view.sheet.lines:
        if line.deadwood is None:
            continue
        knocker = 1 - (line.winner or 0) if line.result is Result.UNDERCUT else line.winner
        if knocker == them and line.deadwood[them]:
            knocked += 1
        elif line.deadwood[them] <= view.knock_limit:
            held_out += 1
    return knocked > 0, knocked / (knocked + held_out + 1), held_out / (knocked + held_out + 1)
