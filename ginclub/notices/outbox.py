"""Posting notices, inside the transaction that makes them true."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices import quiet
from ginclub.notices.models import Channel, Kind, Notice


@dataclass(frozen=True, kw_only=True)
class Draft:
    player: Player
    kind: Kind
    writer: str
    facts: dict[str, Any] = field(default_factory=dict)
    topic: str = ""  # what it is about, for cancelling it
    place: str = ""  # it waits a little while the player has this page open
    due_at: datetime | None = None


def post(*drafts: Draft) -> None:
    """One INSERT, since every move pays for it. Preferences are read at delivery."""
    now = timezone.now()
    notices = []
    for draft in drafts:
        meant_for = draft.due_at or now
        due_at = ready_at(draft.player, draft.kind, meant_for, now)
        fields = vars(draft) | {"meant_for": meant_for, "due_at": due_at}
        notices += [Notice(channel=channel, **fields) for channel in Channel]
    Notice.objects.bulk_create(notices)


def cancel(topic: str) -> None:
    Notice.objects.filter(topic=topic).delete()


def ready_at(player: Player, kind: str, meant_for: datetime, now: datetime) -> datetime:
    return quiet.ahead_of(player, meant_for, now) if kind == Kind.REMINDER else meant_for


def look_again(player_id: int) -> None:
    """Something has changed that may free a player's waiting notices, or move them."""
    now = timezone.now()
    Notice.objects.filter(player_id=player_id, claim="", due_at__gt=now).update(due_at=now)
