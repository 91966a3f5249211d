"""Checking each record of a file against the rules and its fair-deal proof."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.review.checking.files import read_records
from games.review.checking.terminal import tracked
from games.rules.position import Position
from games.rules.record import RefusedEntry, replay, summary
from games.rules.refusal import Refusal
from games.wording.refusals import explain
from ginclub.errors import ClubError


@dataclass(frozen=True)
class Sound:
    record: dict[str, Any]
    position: Position

    def as_json(self) -> dict[str, Any]:
        return summary(self.position)


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    entry: int | None = None

    def as_json(self) -> dict[str, Any]:
        return {"error": {"entry": self.entry, "code": self.code, "message": self.message}}


def check_record(record: Any) -> Sound | Fault:
    if isinstance(record, ClubError):
        return Fault(record.code, record.message)
    if isinstance(record, list):
        message = _("This is a list. A file holds one record, or one on each line.")
        return Fault("not_an_object", message)
    try:
        return Sound(record, replay(record))
    except Refusal as refusal:
        entry = refusal.number if isinstance(refusal, RefusedEntry) else None
        return Fault(refusal.code, explain(refusal), entry)


def check_file(name: str, *, show_progress: bool = False) -> Iterator[Sound | Fault]:
    """`-` is standard input."""
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            records = read_records(file)
            yield from map(check_record, tracked(records, file) if show_progress else records)
    except OSError as error:
        messages: dict[type, str] = {
            FileNotFoundError: _("There is no file “%(name)s”."),
            IsADirectoryError: _("“%(name)s” is a folder. Name a file in it."),
        }
        message = messages.get(type(error), _("“%(name)s” cannot be read: %(cause)s."))
        yield Fault("unreadable_file", message % {"name": name, "cause": error.strerror})
