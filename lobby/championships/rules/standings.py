"""The order in a group. A player is known here by their lot, which is theirs alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lobby.championships.rules.outcomes import Ground, Outcome


class Standing(NamedTuple):
    lot: int
    points: float
    among_tied: float  # points against those who have as many
    difference: int


def standings(lots: Iterable[int], outcomes: Mapping[tuple[int, int], Outcome]) -> list[Standing]:
    """Best first."""
    points: defaultdict[int, float] = defaultdict(float)
    among_tied: defaultdict[int, float] = defaultdict(float)
    differences: Counter[int] = Counter()
    for pair, outcome in outcomes.items():
        for seat, lot in enumerate(pair):
            points[lot] += outcome.points[seat]
            differences[lot] += outcome.differences[seat]
    for pair, outcome in outcomes.items():
        if points[pair[0]] == points[pair[1]]:
            for seat, lot in enumerate(pair):
                among_tied[lot] += outcome.points[seat]
    rows = (Standing(lot, points[lot], among_tied[lot], differences[lot]) for lot in lots)
    return sorted(rows, key=lambda row: (-row.points, -row.among_tied, -row.difference, row.lot))


def had_walkover(standing: Standing, outcomes: Mapping[tuple[int, int], Outcome]) -> bool:
    """Of a player who made no play: whether that is only because the others gave up first."""
    stayed_away = any(
        outcome.ground is Ground.NO_PLAY and not outcome.points[pair.index(standing.lot)]
        for pair, outcome in outcomes.items()
        if standing.lot in pair
    )
    return standing.points > 0 and not stayed_away
