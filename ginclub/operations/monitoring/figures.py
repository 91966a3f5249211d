"""The figures on the status page and in the metrics, which an app adds to in `gauges`."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise

from ginclub.accounts.models import Player
from ginclub.registry import Registry

# Given the admin who is looking, or None for Prometheus.
Measure = Callable[[Player | None], float]


@dataclass(frozen=True)
class Gauge:
    name: str
    label: Promise
    measure: Measure


GAUGES: Registry[Gauge] = Registry()


def gauge(name: str, label: Promise) -> Callable[[Measure], Measure]:
    """Register a figure under its whole metric name, such as `ginclub_overdue_complaints`."""

    def register(measure: Measure) -> Measure:
        GAUGES.add(name, Gauge(name, label, measure))
        return measure

    return register
