"""Keeping within the mails that the server takes in a day, since it blocks whoever sends more.

Mailboxes count over any 24 hours, and so does this: in a row for each hour.
"""

import math
import time
from datetime import UTC, datetime

from django.db.models import F, QuerySet, Sum

from ginclub.models import RateWindow
from ginclub.notices.models import NoticeKind
from ginclub.state.config import config

HOUR = 3600
MOST = 10**9
OF_MAILBOXES = {"smtp.gmail.com": 500, "smtp.yandex.ru": 300, "smtp.mail.ru": 300}
# How much of the allowance may be gone before a kind waits, so that the urgent always find room.
SHARES: dict[str, float] = {
    NoticeKind.ASKED_FOR: 1,
    NoticeKind.REMINDER: 0.95,
    NoticeKind.TURN: 0.85,
    NoticeKind.MODERATION: 0.85,
    NoticeKind.INVITATION: 0.85,
}
OTHERS_SHARE = 0.6


def mails_a_day() -> int:
    """0 for no limit."""
    if config.GINCLUB_MAILS_A_DAY is not None:
        return 0 if config.GINCLUB_LOCAL_MAIL else config.GINCLUB_MAILS_A_DAY
    return 0 if config.GINCLUB_MAIL_PROVIDER else OF_MAILBOXES.get(config.EMAIL_HOST, 0)


def _hours() -> QuerySet[RateWindow]:
    return RateWindow.objects.filter(key__startswith="mails:", ends__gt=time.time())


def spent() -> int:
    return _hours().aggregate(all=Sum("spent"))["all"] or 0


def has_room(kind: str) -> bool:
    most = mails_a_day()
    return not most or spent() < max(math.floor(most * SHARES.get(kind, OTHERS_SHARE)), 1)


def next_room() -> datetime:
    """The next full hour, when an old hour's mails may stop counting."""
    return datetime.fromtimestamp((time.time() // HOUR + 1) * HOUR, UTC)


def spend(count: int = 1) -> None:
    """Only under a limit, since a write for each mail would slow a large club's backlog down."""
    if not mails_a_day():
        return
    hour = int(time.time()) // HOUR
    empty = {"ends": (hour + 25) * HOUR, "spent": 0}
    row, _ = RateWindow.objects.get_or_create(key=f"mails:{hour}", defaults=empty)
    RateWindow.objects.filter(pk=row.pk).update(spent=F("spent") + count)
