"""A player's turns go in one mail: at most once an hour, or once a day as a digest."""

from datetime import UTC, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.channels.mail import MAIL
from ginclub.notices.holds import daily_limit
from ginclub.notices.lease import TERM, Lease
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, NoticeKind, Preferences

LATEST_DIGEST = 0.8  # of the limit
NEVER = datetime.max.replace(tzinfo=UTC)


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
    if preferences.wants(NoticeKind.REMINDER, MAIL):
        return digest
    # No reminder will tell of a turn that the digest comes too late for, so it comes early.
    latest = notice.meant_for + daily_limit() * LATEST_DIGEST
    hours = quiet.around(player, digest)
    return min(hours.end if hours else digest, quiet.ahead_of(player, latest, timezone.now()))


def write_all(lease: Lease, player: Player) -> dict[Notice, Message]:
    """Every turn that waits, nearest deadline first, those that an earlier mail told of too."""
    turns = Notice.objects.filter(player=player, channel=MAIL, kind=NoticeKind.TURN)
    messages: dict[Notice, Message] = {}
    for notice in turns.order_by("meant_for", "pk"):
        with lease.skip_on_error(notice):
            if message := lease.write(notice, player):
                messages[notice] = message
    return dict(sorted(messages.items(), key=lambda item: item[1].expires_at or NEVER))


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
    next_at = timezone.now() + between_mails()
    Preferences.objects.filter(player=player).update(next_turn_mail_at=next_at)
    lease.keep(told)
