"""Replaying a record against the rules and its fair-deal proof."""

import json
from collections.abc import Iterator
from typing import Any

from games.rules.entries import Deal, Entry, read_entry
from games.rules.fair_deal import read_proof
from games.rules.position import Position, apply, start
from games.rules.refusal import Refusal, excerpt
from games.rules.score import write_sheet
from games.rules.variants import read_rules

FORMAT = 1
MOST_ENTRIES = 100_000


class RefusedEntry(Refusal):
    """A refusal that points at one entry of a record, counted from 0."""

    def __init__(self, number: int, refusal: Refusal) -> None:
        super().__init__(refusal.code, **refusal.details)
        self.number = number


def positions(record: object) -> Iterator[tuple[Entry | None, Position]]:
    """The opening position, then each entry with the position that it leads to."""
    if not isinstance(record, dict):
        raise Refusal("not_an_object", field="record")
    if record.get("format") is True or record.get("format", FORMAT) != FORMAT:
        # As it was written, or the text "1" would be refused for not being 1.
        raise Refusal("unknown_format", value=excerpt(json.dumps(record["format"])))
    entries = record.get("entries")
    if not isinstance(entries, list):
        raise Refusal("no_entries")
    if len(entries) > MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    seed = None if record.get("fair_deal") is None else read_proof(record["fair_deal"])
    position = start(read_rules(record.get("rules", {})))
    yield None, position
    for number, data in enumerate(entries):
        try:
            entry = read_entry(data)
            before, position = position, apply(position, entry)
            if seed and isinstance(entry, Deal) and entry != seed.next_deal(before):
                raise Refusal("altered_deal")
        except Refusal as refusal:
            raise RefusedEntry(number, refusal) from None
        yield entry, position


def replay(record: object) -> Position:
    for _entry, position in positions(record):
        last = position
    return last


def summary(position: Position) -> dict[str, Any]:
    return {"winner": position.winner, **write_sheet(position.sheet)}
