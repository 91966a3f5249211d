"""Moments and lengths of time, as a player reads them: in their language and zone."""

from datetime import datetime, timedelta

from django.utils import dateformat, timezone
from django.utils.translation import ngettext, pgettext_lazy

_NEAR_DAYS = {
    -1: pgettext_lazy("day", "yesterday"),
    0: pgettext_lazy("day", "today"),
    1: pgettext_lazy("day", "tomorrow"),
}


def iso(moment: datetime) -> str:
    """For programs: the API, records and exports."""
    return moment.isoformat().replace("+00:00", "Z")


def _time_of_day(local: datetime) -> str:
    # UTC is what a reader gets whose zone is unknown, so it is the one that needs naming.
    return f"{local:%H:%M}" + (" UTC" if local.tzname() == "UTC" else "")


def date_and_time(moment: datetime) -> str:
    """For text that is read later, such as mail: "5 January, 09:30"."""
    local = timezone.localtime(moment)
    day = dateformat.format(local, "j E" if local.year == timezone.localdate().year else "j E Y")
    return f"{day}, {_time_of_day(local)}"


def near_time(moment: datetime) -> str:
    """For a page: "tomorrow, 09:30"."""
    local = timezone.localtime(moment)
    day = _NEAR_DAYS.get((local.date() - timezone.now().astimezone(local.tzinfo).date()).days)
    return f"{day}, {_time_of_day(local)}" if day is not None else date_and_time(moment)


def duration(length: timedelta | float) -> str:
    """In the largest unit that is near enough: "24 hours", "30 seconds"."""
    seconds = round(length.total_seconds() if isinstance(length, timedelta) else length)
    if seconds >= 2 * 86400:
        days = round(seconds / 86400)
        return ngettext("%d day", "%d days", days) % days
    if seconds >= 2 * 3600 or seconds == 3600:
        hours = round(seconds / 3600)
        return ngettext("%d hour", "%d hours", hours) % hours
    if seconds >= 120:
        minutes = round(seconds / 60)
        return ngettext("%d minute", "%d minutes", minutes) % minutes
    return ngettext("%d second", "%d seconds", seconds) % seconds
