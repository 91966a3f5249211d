"""Posting notices, inside the transaction that makes them true."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import Any

from django.db import connection
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.models import Channel, Notice, NoticeKind

# Every move pays for these two, and the ORM takes several times as long to write them as the
# database does to run them.
_DELETE = "DELETE FROM notices_notice WHERE topic = %s"
_INSERT = """INSERT INTO notices_notice
(channel, player_id, kind, writer, facts, topic, place, meant_for, due_at, claim, failures)
VALUES """
_ROW = "(%s, %s, %s, %s, %s, %s, %s, %s, %s, '', 0)"
_CHANNELS = Channel.values


@dataclass(frozen=True, kw_only=True)
class Draft:
    player: Player
    kind: NoticeKind
    writer: str
    facts: dict[str, Any] = field(default_factory=dict)
    topic: str = ""  # what it is about, for cancelling it
    place: str = ""  # it waits a little while the player has this page open
    due_at: datetime | None = None


def post(*drafts: Draft, channels: Sequence[str] = _CHANNELS) -> None:
    """A row for each channel. Preferences are read at delivery."""
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    rows = []
    for draft in drafts:
        meant_for = draft.due_at or now
        due_at = ready_at(draft.player, draft.kind, meant_for, now)
        about = (draft.kind.value, draft.writer, json.dumps(draft.facts), draft.topic, draft.place)
        row = (draft.player.pk, *about, stored(meant_for), stored(due_at))
        rows += [(channel, *row) for channel in channels]
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_INSERT + ", ".join([_ROW] * len(rows)), list(chain(*rows)))


def post_unless_waiting(draft: Draft) -> None:
    """Only through the channels where none of its kind and topic is still to be sent."""
    alike = Notice.objects.filter(topic=draft.topic, kind=draft.kind, player=draft.player)
    waiting = set(alike.values_list("channel", flat=True))
    post(draft, channels=[channel for channel in _CHANNELS if channel not in waiting])


def cancel(topic: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_DELETE, [topic])


def ready_at(player: Player, kind: str, meant_for: datetime, now: datetime) -> datetime:
    return quiet.ahead_of(player, meant_for, now) if kind == NoticeKind.REMINDER else meant_for


def look_again(player_id: int) -> None:
    """Something has changed that may free a player's waiting notices, or move them."""
    now = timezone.now()
    Notice.objects.filter(player_id=player_id, claim="", due_at__gt=now).update(due_at=now)
