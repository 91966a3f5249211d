"""A rating over its latest matches, laid out for ratings/_profile.html."""

from dataclasses import dataclass

from lobby.ratings.models import Rating

LATEST = 100
LEFT, RIGHT, TOP, BOTTOM = 38, 312, 10, 110  # of the plot, in a view box of 320 × 120


@dataclass(frozen=True)
class Graph:
    """Coordinates are whole numbers, which no language writes with a comma."""

    values: list[int]
    grid: list[tuple[int, int]]  # a value and its height
    points: list[tuple[int, int]]

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def graph_of(rating: Rating) -> Graph | None:
    if not rating.matches:
        return None
    changes = list(rating.changes.reverse()[:LATEST])[::-1]
    values = [changes[0].skill.value - changes[0].gain, *(c.skill.value for c in changes)]
    step = next((step for step in (25, 50, 100) if max(values) - min(values) <= 3 * step), 200)
    low, high = min(values) // step * step, max(values) // step * step + step

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    across = (RIGHT - LEFT) / len(changes)
    points = [(round(LEFT + across * index), y(value)) for index, value in enumerate(values)]
    return Graph(values, [(value, y(value)) for value in range(low, high + 1, step)], points)
