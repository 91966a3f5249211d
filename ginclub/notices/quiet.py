"""A player's quiet hours, by the clock on their wall."""

from datetime import UTC, datetime, time, timedelta

from ginclub.accounts.models import Player
from ginclub.state.uptime import Span

MARGIN = timedelta(minutes=30)  # time to move before going to bed


def next_time_of_day(player: Player, wall: time, after: datetime) -> datetime:
    today = after.astimezone(player.zone).date()
    moments = (
        datetime.combine(today + timedelta(days), wall, player.zone).astimezone(UTC)
        for days in range(3)
    )
    return next(moment for moment in moments if moment > after)


def around(player: Player, moment: datetime) -> Span | None:
    """The quiet hours into which a moment falls."""
    if player.quiet_from is None or player.quiet_until is None:
        return None
    today = moment.astimezone(player.zone).date()
    for day in (today, today - timedelta(days=1)):
        last_day = day + timedelta(days=player.quiet_until < player.quiet_from)
        start = datetime.combine(day, player.quiet_from, player.zone).astimezone(UTC)
        end = datetime.combine(last_day, player.quiet_until, player.zone).astimezone(UTC)
        if start <= moment < end:
            return Span(start, end)
    return None


def ahead_of(
    player: Player, moment: datetime, now: datetime, expires_at: datetime | None = None
) -> datetime:
    """When to send a reminder that is meant for this moment.

    Once the quiet hours have begun it waits for their end, but only if that leaves time to
    act: better woken than timed out.
    """
    hours = around(player, moment)
    if hours is None:
        return moment
    if now < hours.start:
        return hours.start - MARGIN
    return hours.end if expires_at and hours.end + MARGIN <= expires_at else moment
