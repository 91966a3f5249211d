"""Heartbeats, and the outages that gaps in them prove."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import Min
from django.dispatch import Signal
from django.utils import timezone

from ginclub.models import Outage, Pulse, Server
from ginclub.state import presence

LONGEST_GAP = timedelta(seconds=5)
# A silent server is waited for so long. Under the gap, so that stopping one of many is no outage.
LONGEST_SILENCE = timedelta(seconds=4)

# Sent with `by`, a timedelta, inside the transaction that first notices it.
clock_set_back = Signal()


class Span(NamedTuple):
    start: datetime
    end: datetime


def _down_since(pulse: Pulse, now: datetime) -> datetime | None:
    oldest = min(pulse.web_at, pulse.clock_at)
    return pulse.down_since or (oldest if now - oldest > LONGEST_GAP else None)


def server_beat(name: str, answered_until: datetime) -> None:
    """A move that waits on one server holds the clock, however well the others are."""
    now = timezone.now()
    latest = {"seen_at": now, "answered_until": answered_until}
    if not Server.objects.filter(name=name).update(**latest):
        Server.objects.update_or_create(name=name, defaults=latest)
    living = Server.objects.filter(seen_at__gte=now - LONGEST_SILENCE)
    beat("web_at", living.aggregate(until=Min("answered_until", default=answered_until))["until"])


def forget_old_servers() -> None:
    Server.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()


def beat(part: Literal["web_at", "clock_at"], until: datetime | None = None) -> None:
    """Record that this part has worked until now, and close an outage if that ends it."""
    now = timezone.now()
    fresh = (now - LONGEST_GAP, now + LONGEST_GAP)
    steady = Pulse.objects.filter(down_since=None, web_at__range=fresh, clock_at__range=fresh)
    if steady.update(**{part: until or now}):
        return
    with transaction.atomic():
        first = {"web_at": now, "clock_at": now}
        pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=first)
        now = timezone.now()
        if (ahead := getattr(pulse, part) - now) > LONGEST_GAP:
            _leave_the_future(pulse, now, ahead)
        pulse.down_since = _down_since(pulse, now)
        setattr(pulse, part, min(until or now, now))
        if pulse.down_since and now - min(pulse.web_at, pulse.clock_at) <= LONGEST_GAP:
            Outage.objects.create(start=pulse.down_since, end=now)
            pulse.down_since, pulse.last_outage_end = None, now
        pulse.save()


def _leave_the_future(pulse: Pulse, now: datetime, ahead: timedelta) -> None:
    """The system's clock was set back. An outage that now lies ahead would stop every turn."""
    Outage.objects.filter(start__gte=now).delete()
    Outage.objects.filter(end__gt=now).update(end=now)
    Server.objects.filter(seen_at__gt=now + LONGEST_GAP).delete()
    for name in ("web_at", "clock_at", "down_since", "last_outage_end"):
        if moment := getattr(pulse, name):
            setattr(pulse, name, min(moment, now))
    presence.set_back(ahead)
    clock_set_back.send(None, by=ahead)


class Uptime:
    """One reading of the heartbeats, good for one moment."""

    def __init__(self) -> None:
        self.pulse = next(iter(Pulse.objects.all()), None)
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
