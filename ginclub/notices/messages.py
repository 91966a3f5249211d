"""How the apps above put a notice into words, from their `notices` modules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

from django.dispatch import Signal

from ginclub.accounts.models import Player
from ginclub.registry import Registry


@dataclass(frozen=True)
class Message:
    """Plain text throughout: each channel escapes it."""

    subject: str
    lines: Sequence[str]
    path: str  # where the button, or a tap on the push, leads; empty for no button
    button: str
    stress: str = ""  # the one of the lines that a reader in a hurry must see
    # A reminder's true time. Delivery waits for it, unless quiet hours bring it forward.
    due_at: datetime | None = None
    expires_at: datetime | None = None  # when it will be of no more use


@dataclass(frozen=True)
class Later:
    """Still true, but not due until then."""

    at: datetime


# Called at the moment of sending, in the reader's language and zone. None: no longer true.
Writer: TypeAlias = Callable[[Player, dict[str, Any]], Message | Later | None]

WRITERS: Registry[Writer] = Registry()

# Sent with `player`. Each receiver counts what waits, and a push puts the sum on the app's icon.
badge_requested = Signal()


def writer(name: str) -> Callable[[Writer], Writer]:
    """The name is stored with each notice, so it must outlive any renaming of the function."""

    def register(function: Writer) -> Writer:
        WRITERS.add(name, function)
        return function

    return register
