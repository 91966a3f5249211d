"""Two players' lines on one grid, laid out for review/_chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.review.steps import Step
from games.rules.entries import Seat
from games.rules.hand import Phase
from games.rules.position import Position
from games.rules.score import running_scores

LEFT, RIGHT, TOP, BOTTOM = 30, 328, 10, 126  # of the plot, in a view box of 340 × 148


@dataclass(frozen=True)
class Chart:
    """Coordinates are whole numbers, which no language writes with a comma."""

    values: tuple[dict[int, int], dict[int, int]]  # the reader's, then the opponent's, by place
    last: int
    threshold: int
    threshold_name: str
    marks: Sequence[tuple[int, int]] = ()  # a line and a place on it

    @property
    def _scale(self) -> range:
        highest = max(self.threshold, *self.values[0].values(), *self.values[1].values())
        stride = next((s for s in (5, 10, 20, 25, 50, 100, 200) if highest <= 5 * s), 500)
        return range(0, highest + stride, stride)

    def x(self, place: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * place / max(self.last, 1))

    def y(self, value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * value / max(self._scale[-1], 1))

    def grid(self) -> list[tuple[int, int]]:
        return [(value, self.y(value)) for value in self._scale]

    def places(self) -> list[tuple[int, int]]:
        return [(place, self.x(place)) for place in range(self.last + 1)]

    def ticks(self) -> list[tuple[int, int]]:
        return self.places()[:: next((s for s in (1, 2, 5, 10) if self.last <= 12 * s), 100)]

    def threshold_y(self) -> int:
        return self.y(self.threshold)

    def lines(self) -> list[str]:
        return [
            " ".join(f"{self.x(place)},{self.y(value)}" for place, value in line.items())
            for line in self.values
        ]

    def dots(self) -> list[tuple[int, int]]:
        return [(self.x(place), self.y(self.values[line][place])) for line, place in self.marks]

    def spoken(self) -> list[str]:
        return [", ".join(map(str, line.values())) for line in self.values]


def deadwood_chart(steps: list[Step], seat: Seat, knock_limit: int) -> Chart:
    seats = (seat, 1 - seat)
    lines: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for line, owner in zip(lines, seats, strict=True):
        for place, step in enumerate(steps):
            # An eleventh card would make a spike of every draw, so the line waits for the discard.
            owes = step.hand.phase is Phase.DISCARD and step.hand.turn == owner
            line[place] = line[place - 1] if owes else step.spreads[owner].deadwood
    marks = [(seats.index(step.seat), place) for place, step in enumerate(steps) if step.advice]
    return Chart(lines, len(steps) - 1, knock_limit, _("knock limit"), marks)


def score_charts(position: Position, seat: Seat) -> list[Chart]:
    """One for each game, and none before a hand has ended."""
    charts = []
    for pairs in running_scores(position.sheet) if position.sheet.lines else ():
        mine, theirs = ({n: pair[s] for n, pair in enumerate(pairs)} for s in (seat, 1 - seat))
        charts.append(Chart((mine, theirs), len(pairs) - 1, position.rules.target, _("target")))
    return charts
