"""The figures on the status page and in the metrics, which the apps above add to."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise

from ginclub.accounts.models import Player

# Given the admin who is looking, or None for Prometheus.
Measure = Callable[[Player | None], float]


@dataclass(frozen=True)
class Gauge:
    name: str
    label: Promise
    measure: Measure


GAUGES: dict[str, Gauge] = {}


def gauge(name: str, label: Promise) -> Callable[[Measure], Measure]:
    """Register a figure under its whole metric name, such as `ginclub_overdue_complaints`.

    The app's `receivers` imports the module that does so.
    """

    def register(measure: Measure) -> Measure:
        GAUGES[name] = Gauge(name, label, measure)
        return measure

    return register
