from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from django.dispatch import Signal
from django.utils.functional import Promise


class State(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, and may be as the operator meant
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    state: State
    text: str  # a fault's also says how to mend it


@dataclass(frozen=True)
class Check:
    name: str
    label: Promise
    run: Callable[[], Finding]
    needs_database: bool = True


# Sent with `viewer`: the admin who is looking, or None for `doctor`. A receiver returns a `Check`.
checks_requested = Signal()


def ok(text: str) -> Finding:
    return Finding(State.OK, text)


def note(text: str) -> Finding:
    return Finding(State.NOTE, text)


def fault(*sentences: str) -> Finding:
    return Finding(State.FAULT, " ".join(sentences))
