"""Posting notices, inside the transaction that makes them true."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices.models import Kind, Notice


@dataclass(frozen=True, kw_only=True)
class Draft:
    player: Player
    kind: Kind
    writer: str
    facts: dict[str, Any] = field(default_factory=dict)
    topic: str = ""  # what it is about: for cancelling it, and for a newer push to replace it
    place: str = ""  # it waits a little while the player has this page open
    due_at: datetime | None = None


def post(*drafts: Draft) -> None:
    now = timezone.now()
    Notice.objects.bulk_create(
        Notice(**vars(draft) | {"due_at": draft.due_at or now}) for draft in drafts
    )


def cancel(topic: str) -> None:
    Notice.objects.filter(topic=topic).delete()
