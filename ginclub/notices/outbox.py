"""Posting notices, inside the transaction that makes them true."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Q
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.models import ChannelState, Notice, NoticeKind, Preferences
from ginclub.sweeps import wake


@dataclass(frozen=True, kw_only=True)
class Draft:
    player: Player
    kind: NoticeKind
    writer: str
    facts: dict[str, Any] = field(default_factory=dict)
    topic: str = ""  # what it is about, for cancelling it
    place: str = ""  # it waits a little while the player has this page open
    in_digest: bool = False  # by mail it waits for the digest, or for the hourly limit
    digest_by: datetime | None = None  # at the latest, if no reminder will be mailed
    due_at: datetime | None = None


def channel_names() -> list[str]:
    return list(settings.NOTICE_CHANNELS)


def post(*drafts: Draft, channels: Sequence[str] | None = None) -> None:
    """A row for each channel. Preferences are read at delivery. Guests and leavers get none."""
    channels = channel_names() if channels is None else channels
    now = timezone.now()
    Notice.objects.bulk_create(
        _notice(draft, channel, now)
        for draft in drafts
        if draft.player.is_active and not draft.player.is_guest
        for channel in channels
    )


def _notice(draft: Draft, channel: str, now: datetime) -> Notice:
    meant_for = draft.due_at or now
    due_at = ready_at(draft.player, draft.kind, meant_for, now)
    return Notice(**vars(draft) | {"due_at": due_at}, channel=channel, meant_for=meant_for)


def post_unless_waiting(draft: Draft) -> None:
    """Only through the channels where none of its kind and topic is still to be sent."""
    alike = Notice.objects.filter(topic=draft.topic, kind=draft.kind, player=draft.player)
    waiting = set(alike.values_list("channel", flat=True))
    post(draft, channels=[channel for channel in channel_names() if channel not in waiting])


def cancel(topic: str) -> None:
    Notice.objects.filter(topic=topic).delete()


def wake_channel(channel: str) -> None:
    wake(f"ginclub.notices.tasks.send_due_{channel}")


def ready_at(player: Player, kind: str, meant_for: datetime, now: datetime) -> datetime:
    return quiet.ahead_of(player, meant_for, now) if kind == NoticeKind.REMINDER else meant_for


def look_again(player_id: int) -> None:
    """Something has changed that may free a player's waiting notices, or move them."""
    now = timezone.now()
    Notice.objects.filter(player_id=player_id, claim="", due_at__gt=now).update(due_at=now)


def follow_the_clock_back(by: timedelta) -> None:
    """No wait grows because the system clock was set back. A reminder follows its deadline."""
    now = timezone.now()
    were_due = Notice.objects.exclude(kind=NoticeKind.REMINDER).filter(meant_for__gt=now)
    were_due.filter(meant_for__lte=now + by).update(meant_for=F("meant_for") - by)
    waiting = Notice.objects.filter(due_at__gt=now)
    waiting.filter(Q(meant_for__lte=now) | Q(failures__gt=0)).update(due_at=F("due_at") - by)
    Preferences.objects.filter(next_turn_mail_at__gt=now).update(
        next_turn_mail_at=F("next_turn_mail_at") - by
    )
    ChannelState.objects.update(
        **{name: F(name) - by for name in ("delivered_at", "failed_at", "paused_until")}
    )
