"""What each channel's server last said, for `ginclub doctor` and the status page.

Admins read it, and may be a party to a complaint. So moderation's notices leave no trace here,
and an answer names no recipient.
"""

import re
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from ginclub.notices.models import ChannelState, Notice, NoticeKind

LONGEST = 300
SHOWN_FOR = timedelta(days=7)
PRECISION = timedelta(minutes=1)  # of the time of the last delivery


def update_state(channel: str, **changes: object) -> None:
    if not ChannelState.objects.filter(channel=channel).update(**changes):
        ChannelState.objects.update_or_create(channel=channel, defaults=changes)


def note_delivery(notice: Notice) -> None:
    now = timezone.now()
    # A read, where a write for each mail would slow a backlog down.
    noted = ChannelState.objects.filter(channel=notice.channel, delivered_at__gt=now - PRECISION)
    noted = noted.exclude(failed_at__gte=F("delivered_at"))
    if notice.kind != NoticeKind.MODERATION and not noted.exists():
        update_state(notice.channel, delivered_at=now)


def note_failure(notice: Notice, answer: str) -> None:
    if notice.kind != NoticeKind.MODERATION:
        update_state(notice.channel, answer=answer, failed_at=timezone.now())


def quotable(answer: str) -> str:
    """One short line, with every address cut down to its domain."""
    printable = "".join(char if char.isprintable() else " " for char in answer[: 4 * LONGEST])
    return re.sub(r"[^\s<>\"'@]+@", "…@", " ".join(printable.split()))[:LONGEST]


def channel_faults() -> dict[str, str]:
    """Each channel's last bad answer, if nothing has gone since or something still fails."""
    failing = Notice.objects.filter(channel=OuterRef("channel"), failures__gt=0)
    unmended = (
        Q(delivered_at=None)
        | Q(delivered_at__lt=F("failed_at"))
        | Exists(failing.exclude(kind=NoticeKind.MODERATION))
    )
    states = ChannelState.objects.filter(unmended, failed_at__gt=timezone.now() - SHOWN_FOR)
    return dict(states.order_by("channel").values_list("channel", "answer"))
