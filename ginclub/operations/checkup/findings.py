from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from django.utils.functional import Promise

from ginclub.accounts.models import Player
from ginclub.registry import Registry


class State(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, and may be as the operator meant
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    state: State
    text: str  # a fault's also says how to mend it


# Given the admin who is looking, or None for `doctor`.
Examination = Callable[[Player | None], Finding]


@dataclass(frozen=True)
class Check:
    name: str
    label: Promise
    run: Examination
    needs_database: bool
    for_admins: bool


CHECKS: Registry[Check] = Registry()


def check(
    name: str, label: Promise, *, needs_database: bool = True, for_admins: bool = True
) -> Callable[[Examination], Examination]:
    """Register a check, in an app's `gauges`. One that could betray a complaint is no admin's."""

    def register(run: Examination) -> Examination:
        CHECKS.add(name, Check(name, label, run, needs_database, for_admins))
        return run

    return register


def ok(text: str) -> Finding:
    return Finding(State.OK, text)


def note(text: str) -> Finding:
    return Finding(State.NOTE, text)


def fault(*sentences: str) -> Finding:
    return Finding(State.FAULT, " ".join(sentences))
