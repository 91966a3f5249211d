"""What a hand and a match add to a seat's scorecard. The keys are the scorecard's columns."""

from collections import Counter

from games.rules.entries import Seat
from games.rules.position import Position
from games.rules.score import Line
from games.rules.showdown import Result


def count_hand(line: Line, seat: Seat) -> Counter[str]:
    """A void hand adds nothing."""
    if line.deadwood is None:
        return Counter()
    won, undercut = line.winner == seat, line.result is Result.UNDERCUT
    gin = line.result in (Result.GIN, Result.BIG_GIN)
    knocked = won != undercut and not gin
    return Counter(
        hands=1,
        hands_won=int(won),
        points=line.points * won,
        gins=int(won and gin),
        undercuts_made=int(won and undercut),
        undercuts_suffered=int(undercut and not won),
        knocks=int(knocked),
        knock_deadwood=line.deadwood[seat] * knocked,
    )


def count_result(position: Position, seat: Seat) -> Counter[str]:
    """An aborted match adds nothing."""
    return Counter(played=int(position.winner is not None), won=int(position.winner == seat))


def count_turns(position: Position, seat: Seat) -> Counter[str]:
    attendance = position.attendance[seat]
    return Counter(turns_made=attendance.turns_made, turns_missed=attendance.turns_missed)
