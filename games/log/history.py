"""A match's log, as one seat may read it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import LogEntry, Match
from games.rules.cards import Card, Cards
from games.rules.entries import Action, Deal, Entry, Move, Seat, read_entry
from games.rules.hand import Hand, Phase, deal_hand, play
from games.rules.melds import Melds

FINISHING_PLAYS = (Action.PASS, Action.DISCARD, Action.KNOCK)
CARD_PLAYS = (*FINISHING_PLAYS, Action.DRAW_STOCK, Action.DRAW_UPCARD)


def own_plays(seat: Seat) -> QuerySet[LogEntry]:
    """In any match, the cards that this seat played itself, and not by the clock."""
    actions = [action.value for action in CARD_PLAYS]
    plays = LogEntry.objects.filter(data__seat=seat, data__action__in=actions)
    return plays.exclude(data__has_key="by")


def has_not_come(match: Match, seat: Seat) -> bool:
    """Has made no play in a championship's match, which they did not start themselves."""
    if not match.in_championship or match.position.attendance[seat].turns_made:
        return False
    return not own_plays(seat).filter(match=match).exists()


def is_no_show(match: Match, seat: Seat) -> bool:
    """And has missed a turn. Only a championship's match goes on after that."""
    return bool(match.position.attendance[seat].turns_missed) and has_not_come(match, seat)


@dataclass(frozen=True)
class Event:
    number: int
    hand: int
    at: datetime
    action: Action
    seat: Seat  # for a deal, the dealer
    by_clock: bool
    card: Card | None = None  # for a deal, the upcard; never the opponent's draw from the stock
    let_go: Card | None = None  # the upcard that a pass or a draw from the stock left lying
    dealt: Cards = 0  # the reader's own ten
    melds: Melds | None = None
    reason: str = ""
    deadline: datetime | None = None


class _Row(NamedTuple):
    number: int
    hand: int
    at: datetime
    data: dict[str, Any]


def replay_hands(
    match: Match, numbers: Collection[int] | None
) -> Iterator[tuple[_Row, Entry, Hand]]:
    """Each entry with its hand as it left it. No hand's play depends on another's."""
    rows = match.log.filter(number__lt=match.version)
    rows = rows if numbers is None else rows.filter(hand__in=numbers)
    rules, hands = match.parsed_rules, {}
    for row in map(_Row._make, rows.values_list(*_Row._fields)):
        entry = read_entry(row.data)
        if isinstance(entry, Deal):
            hands[row.hand] = deal_hand(entry, row.hand)
        elif isinstance(entry, Move) and entry.action in CARD_PLAYS:
            hands[row.hand] = play(hands[row.hand], entry, rules)
        yield row, entry, hands[row.hand]


def _event(row: _Row, entry: Entry, hand: Hand, seat: Seat) -> Event:
    data = row.data
    actor: Seat = data["dealer" if isinstance(entry, Deal) else "seat"]
    by_clock = data.get("by") == "clock"
    head = (row.number, row.hand, row.at, Action(data["action"]), actor, by_clock)
    if isinstance(entry, Deal):
        return Event(*head, card=hand.first_upcard, dealt=hand.held[seat])
    if not isinstance(entry, Move):
        deadline = datetime.fromisoformat(data["deadline"])
        return Event(*head, reason=data["reason"], deadline=deadline)
    if entry.action is Action.DRAW_STOCK:
        return Event(*head, card=hand.drawn if actor == seat else None, let_go=hand.pile[-1])
    if entry.action is Action.PASS:
        return Event(*head, card=hand.pile[-1], let_go=hand.pile[-1])
    if entry.action is Action.DRAW_UPCARD:
        return Event(*head, card=hand.drawn)
    return Event(*head, card=entry.card, melds=entry.melds)


def events(match: Match, seat: Seat, hand: int | None = None) -> Iterator[Event]:
    """Those of one hand, counted from 1, or of the whole match."""
    return (_event(*step, seat) for step in replay_hands(match, None if hand is None else [hand]))


def events_by_hand(match: Match, seat: Seat, numbers: Collection[int]) -> dict[int, list[Event]]:
    """In one query, oldest hand first."""
    found = defaultdict(list)
    for row, entry, hand in replay_hands(match, numbers):
        found[row.hand].append(_event(row, entry, hand, seat))
    return dict(found)


def since_last_play(hand_events: list[Event], seat: Seat) -> list[Event]:
    """What has happened in a hand since this seat's player last finished a play in it."""
    own = [
        index
        for index, event in enumerate(hand_events)
        if event.seat == seat and not event.by_clock and event.action in FINISHING_PLAYS
    ]
    return hand_events[own[-1] + 1 :] if own else hand_events


def news(match: Match, seat: Seat) -> dict[int, list[Event]]:
    """`since_last_play` for each open hand, and for each that has changed since their last play."""
    log = match.log.filter(number__lt=match.version)
    own = log.filter(data__seat=seat, data__action__in=FINISHING_PLAYS).exclude(data__has_key="by")
    last = own.order_by("-number").values_list("number", flat=True).first() or 0
    numbers = set(log.filter(number__gte=last).values_list("hand", flat=True))
    numbers |= {hand.number for hand in match.position.open_hands}
    found = events_by_hand(match, seat, numbers)
    return {number: since_last_play(found[number], seat) for number in found}


def finished_hands(match: Match, hand: int | None = None) -> list[Hand]:
    """In the order of ending. Both players may see them face up, but not the stock."""
    return [
        played
        for _row, entry, played in replay_hands(match, None if hand is None else [hand])
        if played.phase is Phase.OVER and isinstance(entry, Move)
    ]


def finished_hand(match: Match, number: int) -> Hand | None:
    return next(iter(finished_hands(match, number)), None)
