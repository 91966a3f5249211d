"""Why a notice that is due may still have to wait, and until when.

Each wait is a share of the daily limit, so that a notice comes in good time in any club.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import TypeAlias

from django.conf import settings
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import outbox, quiet
from ginclub.notices.models import Notice, NoticeKind, Preferences
from ginclub.state import presence

LONGEST_AT_THE_TABLE = timedelta(minutes=2)
RECHECK = timedelta(seconds=1)  # between looks at what may change at any moment

ChannelHold: TypeAlias = Callable[[Notice, Preferences], datetime | None]


def daily_limit() -> timedelta:
    return timedelta(seconds=settings.GINCLUB_DAILY_SECONDS)


class Holds:
    """For a whole batch, in two queries."""

    def __init__(self, channel_hold: ChannelHold, notices: Sequence[Notice]) -> None:
        self._channel_hold = channel_hold
        self._now = timezone.now()
        self._preferences = Preferences.objects.in_bulk({n.player_id for n in notices} - {None})
        self._present = presence.who_is_at({notice.place for notice in notices} - {""})

    def preferences(self, player: Player) -> Preferences:
        preferences = self._preferences.get(player.pk) or Preferences()
        preferences.player = player
        return preferences

    def until(self, notice: Notice, player: Player) -> datetime | None:
        now = self._now
        moments = [
            outbox.ready_at(player, notice.kind, notice.meant_for, now),
            self._channel_hold(notice, self.preferences(player)) or now,
        ]
        if (player.pk, notice.place) in self._present:
            longest = min(LONGEST_AT_THE_TABLE, daily_limit() / 10)
            moments.append(min(now + RECHECK, notice.meant_for + longest))
        if notice.kind != NoticeKind.REMINDER and (hours := quiet.around(player, now)):
            moments.append(hours.end)
        return max(moments) if max(moments) > now else None
