"""Why a notice that is due may still have to wait, and until when.

Each wait is a share of the daily limit, so that a call comes in good time in any club.
"""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from django.conf import settings
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import outbox, quiet
from ginclub.notices.models import Channel, Notice, NoticeKind, Preferences
from ginclub.state import presence

LONGEST_AT_THE_TABLE = timedelta(minutes=2)
GLANCE = timedelta(seconds=1)  # between looks at whether the player is still there
LATEST_DIGEST = 0.8  # of the limit


def daily_limit() -> timedelta:
    return timedelta(seconds=settings.GINCLUB_DAILY_SECONDS)


def between_turn_mails() -> timedelta:
    return daily_limit() / 24


class Holds:
    """For a whole batch, in two queries."""

    def __init__(self, notices: Sequence[Notice]) -> None:
        self.now = timezone.now()
        self._preferences = Preferences.objects.in_bulk({n.player_id for n in notices} - {None})
        self._present = presence.who_is_at({notice.place for notice in notices} - {""})

    def preferences(self, player: Player) -> Preferences:
        return self._preferences.get(player.pk) or Preferences(player=player)

    def until(self, notice: Notice, player: Player) -> datetime | None:
        moments = [outbox.ready_at(player, notice.kind, notice.meant_for, self.now)]
        if (player.pk, notice.place) in self._present:
            longest = min(LONGEST_AT_THE_TABLE, daily_limit() / 10)
            moments.append(min(self.now + GLANCE, notice.meant_for + longest))
        if notice.kind == NoticeKind.TURN:
            if hours := quiet.around(player, self.now):
                moments.append(hours.end)
            if notice.channel == Channel.MAIL:
                moments.append(self.preferences(player).next_turn_mail_at or self.now)
                moments.append(self._digest_time(notice, player))
        return max(moments) if max(moments) > self.now else None

    def _digest_time(self, notice: Notice, player: Player) -> datetime:
        preferences = self.preferences(player)
        if preferences.digest_hour is None:
            return self.now
        digest = quiet.next_time_of_day(player, time(preferences.digest_hour), notice.meant_for)
        if preferences.wants(NoticeKind.REMINDER, Channel.MAIL):
            return digest
        # No reminder will tell of a turn that the digest comes too late for, so it comes early.
        latest = notice.meant_for + daily_limit() * LATEST_DIGEST
        hours = quiet.around(player, digest)
        return min(hours.end if hours else digest, quiet.ahead_of(player, latest, self.now))
