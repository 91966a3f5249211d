from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self):
        return f"≥ {self.at_least:g}" if self.at_most is None else f"≤ {self.at_most:g}"

    @property
    def is_met(self):
        return self.value >= self.at_least if self.at_most is None else self.value <= self.at_most


def times_ratio(name, over, under, *, at_most):
    detail = f"{over * 1000:.1f} ms over {under * 1000:.1f} ms"
    return Figure(name, over / under, detail, at_most=at_most)


def p99(values):
    return quantiles(values, n=100)[98]
