"""A match's log, as one seat may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from games.models import LogEntry, Match
from games.rules.cards import Card, Cards
from games.rules.entries import Action, Deal, Entry, Move, Seat, read_entry
from games.rules.hand import Hand
from games.rules.melds import Melds
from games.rules.position import Position, apply, start
from games.rules.view import seat_view


@dataclass(frozen=True)
class Event:
    number: int
    at: datetime
    action: Action
    seat: Seat  # for a deal, the dealer
    by_clock: bool
    card: Card | None = None  # for a deal, the upcard; never the opponent's draw from the stock
    dealt: Cards = 0  # the reader's own ten
    melds: Melds | None = None
    reason: str = ""
    deadline: datetime | None = None


def _replay(match: Match, hand: int | None) -> Iterator[tuple[LogEntry, Entry, Position]]:
    rows = match.log.filter(number__lt=match.version)
    position = start(match.parsed_rules)
    for row in rows.filter(hand=hand) if hand else rows:
        entry = read_entry(row.data)
        position = apply(position, entry)
        yield row, entry, position


def events(match: Match, seat: Seat, hand: int | None = None) -> Iterator[Event]:
    """Those of one hand, counted from 1, or of the whole match."""
    for row, entry, position in _replay(match, hand):
        view, data = seat_view(position, seat), row.data
        actor = data.get("seat", data.get("dealer"))
        head = (row.number, row.at, Action(data["action"]), actor, data.get("by") == "clock")
        if isinstance(entry, Deal):
            yield Event(*head, card=view.upcard, dealt=view.held)
        elif not isinstance(entry, Move):
            deadline = datetime.fromisoformat(data["deadline"])
            yield Event(*head, reason=data["reason"], deadline=deadline)
        elif entry.action is Action.DRAW_STOCK:
            yield Event(*head, card=view.drawn)
        elif entry.action in (Action.DRAW_UPCARD, Action.PASS):
            yield Event(*head, card=view.steps[-1].card)
        else:
            yield Event(*head, card=entry.card, melds=entry.melds)


def current_events(match: Match, seat: Seat) -> list[Event]:
    return list(events(match, seat, len(match.position.sheet.lines) + 1))


def since_last_play(hand_events: list[Event], seat: Seat) -> list[Event]:
    """What has happened since this seat's player last finished a turn themselves."""
    own = [
        index
        for index, event in enumerate(hand_events)
        if event.seat == seat
        and not event.by_clock
        and event.action in (Action.PASS, Action.DISCARD)
    ]
    return hand_events[own[-1] + 1 :] if own else hand_events


def finished_hands(match: Match, hand: int | None = None) -> list[Hand]:
    """Hands that have ended, which both players may see face up. The stock is not to be shown."""
    return [
        position.hand
        for _row, entry, position in _replay(match, hand)
        if position.hand and position.hand.phase == "over" and isinstance(entry, Move)
    ]
