"""Checking a match's row against its log."""

from copy import copy

from games.log.append import FOLDED, blank, fold
from games.models import Match
from games.rules.entries import Deal, read_entry
from games.rules.refusal import Refusal
from games.rules.snapshot import read_position, write_position


def differences(match: Match) -> list[str]:
    """What is wrong with this match, in words that name no card."""
    replayed = blank(copy(match))
    for number, row in enumerate(match.log.all()):
        if row.number != number:
            return [f"entry {number} is missing"]
        try:
            entry = read_entry(row.data)
            if isinstance(entry, Deal) and entry != match.seed.next_deal(replayed.position):
                return [f"entry {number} is not the deal that the secret gives"]
            fold(replayed, entry, row.data, row.at)
        except Refusal as refusal:
            return [f"entry {number} breaks the rules ({refusal.code})"]
        except (KeyError, TypeError, ValueError, AssertionError):
            return [f"entry {number} cannot be read"]
    try:
        stored = copy(match)
        stored.snapshot = write_position(read_position(match.snapshot))  # in today's version
    except (Refusal, KeyError, TypeError, ValueError, AttributeError):
        return ["its snapshot cannot be read"]
    replayed.snapshot = write_position(replayed.position)
    return [
        f"its {name} differs from its log"
        for name in FOLDED
        if getattr(stored, name) != getattr(replayed, name)
    ]
