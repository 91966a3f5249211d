"""Heartbeats, and the outages that gaps in them prove."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from ginclub.models import Outage, Pulse

LONGEST_GAP = timedelta(seconds=5)

# Three times a second for ever, so it is spared the ORM.
_STEADY_BEAT = """UPDATE ginclub_pulse SET {part} = %(now)s
WHERE down_since IS NULL AND web_at >= %(fresh)s AND clock_at >= %(fresh)s"""


class Span(NamedTuple):
    start: datetime
    end: datetime


def _down_since(pulse: Pulse, now: datetime) -> datetime | None:
    oldest = min(pulse.web_at, pulse.clock_at)
    return pulse.down_since or (oldest if now - oldest > LONGEST_GAP else None)


def beat(part: Literal["web_at", "clock_at"]) -> None:
    """Record that this part is alive, and close an outage if that ends it."""
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        times = {"now": stored(now), "fresh": stored(now - LONGEST_GAP)}
        cursor.execute(_STEADY_BEAT.format(part=part), times)
        if cursor.rowcount:
            return
    with transaction.atomic():
        first = {"web_at": now, "clock_at": now}
        pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=first)
        now = timezone.now()
        pulse.down_since = _down_since(pulse, now)
        setattr(pulse, part, now)
        if pulse.down_since and now - min(pulse.web_at, pulse.clock_at) <= LONGEST_GAP:
            Outage.objects.create(start=pulse.down_since, end=now)
            pulse.down_since, pulse.last_outage_end = None, now
        pulse.save()


class Uptime:
    """One reading of the heartbeats, good for one moment."""

    def __init__(self) -> None:
        # Every move and table reads it, and this takes half the ORM's time.
        self.pulse = next(iter(Pulse.objects.raw("SELECT * FROM ginclub_pulse")), None)
        self.now = timezone.now()
        self.down_since = _down_since(self.pulse, self.now) if self.pulse else None
        self._closed: list[Span] = []
        self._read_from = self.pulse.last_outage_end if self.pulse else None

    @property
    def open_until(self) -> datetime | None:
        """The latest moment at which the club is known to have taken moves, unless it is down.

        Only deadlines before it may expire: a web server that has just died still looks alive.
        """
        if self.pulse is None or self.down_since:
            return None
        return min(self.pulse.web_at, self.now)

    def outages_since(self, start: datetime) -> list[Span]:
        """Every outage that ended after `start`, an open one included."""
        if self._read_from and start < self._read_from:
            rows = Outage.objects.filter(end__gt=start, end__lte=self._read_from)
            self._closed += map(Span._make, rows.values_list("start", "end"))
            self._read_from = start
        spans = [span for span in self._closed if span.end > start]
        return [*spans, Span(self.down_since, self.now)] if self.down_since else spans
