"""The order in a group. A player is known here by their lot, which is theirs alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lobby.championships.rules.verdicts import Verdict


class Standing(NamedTuple):
    lot: int
    points: float
    among_tied: float  # points against those who have as many
    difference: int


def standings(lots: Iterable[int], verdicts: Mapping[tuple[int, int], Verdict]) -> list[Standing]:
    """Best first."""
    points: defaultdict[int, float] = defaultdict(float)
    among_tied: defaultdict[int, float] = defaultdict(float)
    differences: Counter[int] = Counter()
    for pair, verdict in verdicts.items():
        for seat, lot in enumerate(pair):
            points[lot] += verdict.points[seat]
            differences[lot] += verdict.differences[seat]
    for pair, verdict in verdicts.items():
        if points[pair[0]] == points[pair[1]]:
            for seat, lot in enumerate(pair):
                among_tied[lot] += verdict.points[seat]
    rows = (Standing(lot, points[lot], among_tied[lot], differences[lot]) for lot in lots)
    return sorted(rows, key=lambda row: (-row.points, -row.among_tied, -row.difference, row.lot))
