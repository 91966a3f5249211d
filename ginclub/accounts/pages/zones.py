"""Time zones as people look for them: by the city, under the time that it is there now."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import get_language, to_locale

from ginclub.accounts.locale import known_zones
from ginclub.state.config import config


def zone_choices(current: str) -> list[tuple[str, list[tuple[str, str]]]]:
    now, language = timezone.now(), to_locale(get_language() or config.LANGUAGE_CODE)
    # A browser may know a city's zone by another of its names.
    zones = {_city(zone, language): zone for zone in (*_inhabited(), current or "UTC")}
    groups: dict[timedelta, list[tuple[str, str]]] = defaultdict(list)
    for city, zone in sorted(zones.items()):
        groups[now.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()].append((zone, city))
    return [(_heading(now, offset), groups[offset]) for offset in sorted(groups)]


def _heading(now: datetime, offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    shift = f"{'−' if offset < timedelta() else '+'}{hours}" + (f":{minutes}" if minutes else "")
    return f"{now + offset:%H:%M} · UTC{shift if offset else ''}"


@cache
def _inhabited() -> list[str]:
    from babel.core import get_global

    countries = get_global("zone_territories")
    return [
        "UTC",
        *sorted(z for z in known_zones() if countries.get(z, "001") not in ("001", "AQ")),
    ]


@cache
def _city(zone: str, language: str) -> str:
    from babel.dates import get_timezone_location

    if zone == "UTC" or zone.startswith("Etc/"):
        return zone
    return get_timezone_location(ZoneInfo(zone), language, return_city=True)
