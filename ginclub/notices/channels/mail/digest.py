"""Gathering a player's notices into few mails.

Their turns and misses go in one mail: at most once an hour, or once a day as a digest. Reminders
must not wait, so one that is due takes along those that would soon follow.
"""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.channels.mail import MAIL
from ginclub.notices.holds import daily_limit
from ginclub.notices.lease import TERM, Lease
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, NoticeKind, Preferences
from ginclub.notices.preferences import preferences_of


def between_mails() -> timedelta:
    return daily_limit() / 24


def holds_until(notice: Notice, preferences: Preferences) -> datetime | None:
    moments = (preferences.next_turn_mail_at, _digest_time(notice, preferences))
    return max(filter(None, moments), default=None)


def _digest_time(notice: Notice, preferences: Preferences) -> datetime | None:
    if preferences.digest_hour is None:
        return None
    player = preferences.player
    digest = quiet.next_time_of_day(player, time(preferences.digest_hour), notice.meant_for)
    if notice.digest_by is None or preferences.wants(NoticeKind.REMINDER, MAIL):
        return digest
    # No reminder will tell of a turn that the digest comes too late for, so it comes early.
    latest = quiet.ahead_of(player, notice.digest_by, timezone.now())
    hours = quiet.around(player, digest)
    return min(hours.end if hours else digest, latest)


def write_turns(lease: Lease, player: Player) -> dict[Notice, Message]:
    """Every turn that waits, those that an earlier mail told of too, and every new miss."""
    preferences = preferences_of(player)
    notices = Notice.objects.filter(player=player, channel=MAIL, in_digest=True)
    wanted = [n for n in notices.order_by("meant_for", "pk") if preferences.wants(n.kind, MAIL)]
    return _write(lease, player, wanted)


def write_reminders(lease: Lease, player: Player, due: list[Notice]) -> dict[Notice, Message]:
    """Those that are due, and with them all that would be within the hour or before the digest."""
    messages = _write(lease, player, due)
    if not messages:
        return {}
    now, hour = timezone.now(), preferences_of(player).digest_hour
    by = now + between_mails()
    if hour is not None:
        by = max(by, quiet.next_time_of_day(player, time(hour), now))
    early = lease.take_early(by, player=player, kind=NoticeKind.REMINDER)
    return messages | _write(lease, player, early, by)


def _write(
    lease: Lease, player: Player, notices: list[Notice], by: datetime | None = None
) -> dict[Notice, Message]:
    messages: dict[Notice, Message] = {}
    for notice in notices:
        with lease.skip_on_error(notice):
            if message := lease.write(notice, player, by):
                messages[notice] = message
    return messages


def reserve(player: Player) -> bool:
    """Another worker may hold another of this player's turns. This lets one of them send."""
    now = timezone.now()
    Preferences.objects.get_or_create(player=player)
    free = Preferences.objects.filter(player=player).exclude(next_turn_mail_at__gt=now)
    return bool(free.update(next_turn_mail_at=now + TERM))


def release(player: Player) -> None:
    Preferences.objects.filter(player=player).update(next_turn_mail_at=None)


@transaction.atomic
def mark_told(lease: Lease, player: Player, told: list[Notice]) -> None:
    """A turn stays, to be listed again while it waits. A miss is told once."""
    next_at = timezone.now() + between_mails()
    Preferences.objects.filter(player=player).update(next_turn_mail_at=next_at)
    lease.keep(told)
    Notice.objects.filter(pk__in=[n.pk for n in told if n.kind != NoticeKind.TURN]).delete()
