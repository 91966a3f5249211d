"""Two players' lines on one grid, laid out for review/_chart.html."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.review.board import Board
from games.rules.entries import Seat
from games.rules.position import Position
from games.rules.score import running_scores

LEFT, RIGHT, TOP, BOTTOM = 30, 328, 10, 126  # of the plot, in a view box of 340 × 148


class Chart:
    """Coordinates are text, which spares the template from writing each in the local way."""

    def __init__(
        self,
        values: Sequence[Sequence[int]],  # the near seat's, then the far one's
        threshold: tuple[int, str],
        cursor: int | None,
        marks: Sequence[int] = (),  # places on the near seat's line
    ) -> None:
        last, (level, self.threshold_name) = len(values[0]) - 1, threshold
        highest = max(level, *values[0], *values[1])
        stride = next((s for s in (5, 10, 20, 25, 50, 100, 200) if highest <= 5 * s), 500)
        scale = range(0, highest + stride, stride)
        self.xs = xs = [
            str(round(LEFT + (RIGHT - LEFT) * n / max(last, 1))) for n in range(last + 1)
        ]

        def y(value: int) -> str:
            return str(round(BOTTOM - (BOTTOM - TOP) * value / max(scale[-1], 1)))

        self.grid = "".join(f"M{LEFT} {y(value)}H{RIGHT}" for value in scale)
        self.levels = [(str(value), y(value)) for value in scale]
        every = next((s for s in (1, 2, 5, 10) if last <= 12 * s), 100)
        self.ticks = [(str(place), xs[place]) for place in range(0, last + 1, every)]
        self.threshold_y = y(level)
        self.cursor_x = None if cursor is None else xs[cursor]
        self.near, self.far = (
            " ".join(f"{x},{y(value)}" for x, value in zip(xs, line, strict=True))
            for line in values
        )
        self.dots = [(xs[place], y(values[0][place])) for place in marks]
        self.spoken_near, self.spoken_far = (", ".join(map(str, line)) for line in values)


def deadwood_chart(board: Board, knock_limit: int, cursor: int, marks: Sequence[int]) -> Chart:
    lines: tuple[list[int], list[int]] = ([], [])
    for scene in board.scenes:
        for line, place in zip(lines, reversed(scene.holdings), strict=True):
            holding = board.holdings[place]
            # An eleventh card would make a spike of every draw, so the line waits for the discard.
            owes = any(scene.drawn in cards for _kind, cards in holding.groups)
            line.append(line[-1] if owes else holding.deadwood)
    return Chart(lines, (knock_limit, _("knock limit")), cursor, marks)


def score_charts(position: Position, near: Seat, hand: int) -> list[Chart]:
    """One for each game, by hands in the order of ending, and none before one has ended."""
    sheet, target = position.sheet, (position.rules.target, _("target"))
    cursor = sheet.numbers.index(hand) + 1 if hand in sheet.numbers else None
    return [
        Chart([[pair[seat] for pair in pairs] for seat in (near, 1 - near)], target, cursor)
        for pairs in (running_scores(sheet) if sheet.lines else ())
    ]
