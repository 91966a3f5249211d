"""The entries of a move log, and their form in JSON."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from games.rules.cards import NAMES, Card, Cards, mask_of, names_in, parse_card
from games.rules.melds import Melds
from games.rules.refusal import Refusal
from games.rules.variants import read_choice

Seat: TypeAlias = int  # 0 or 1


class Action(StrEnum):
    DEAL = "deal"
    PASS = "pass"
    DRAW_STOCK = "draw_stock"
    DRAW_UPCARD = "draw_upcard"
    DISCARD = "discard"
    KNOCK = "knock"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    EXTEND = "extend"


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: Seat
    deck: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Move:
    """A card play, a resignation or a timeout. A knock without `melds` takes the best ones."""

    action: Action
    seat: Seat
    card: Card | None = None
    melds: Melds | None = None
    by_clock: bool = False
    no_result: bool = False  # a timeout by which nobody wins


@dataclass(frozen=True, slots=True)
class Extension:
    """More time for a turn, which changes nothing in the play."""


Entry: TypeAlias = Deal | Move | Extension


def write_entry(entry: Deal | Move) -> dict[str, Any]:
    if isinstance(entry, Deal):
        return {"action": "deal", "dealer": entry.dealer, "deck": [NAMES[c] for c in entry.deck]}
    data: dict[str, Any] = {"action": entry.action.value, "seat": entry.seat}
    if entry.card is not None:
        data["card"] = NAMES[entry.card]
    if entry.melds is not None:
        data["melds"] = [names_in(meld) for meld in entry.melds]
    if entry.by_clock:
        data["by"] = "clock"
    if entry.no_result:
        data["no_result"] = True
    return data


def read_entry(data: object) -> Entry:
    """Keys that it does not know are ignored."""
    if not isinstance(data, dict):
        raise Refusal("not_an_object", field="entry")
    action = read_choice(Action, "action", data.get("action"))
    if action is Action.EXTEND:
        return Extension()
    if action is Action.DEAL:
        return Deal(_read_seat(data, "dealer"), _read_deck(data.get("deck")))
    card, melds = data.get("card"), data.get("melds")
    return Move(
        action,
        _read_seat(data, "seat"),
        parse_card(card) if card is not None and action in (Action.DISCARD, Action.KNOCK) else None,
        read_melds(melds) if melds is not None and action is Action.KNOCK else None,
        data.get("by") == "clock",
        data.get("no_result") is True and action is Action.TIMEOUT,
    )


def read_melds(melds: object) -> Melds:
    if not isinstance(melds, list) or len(melds) > 11:
        raise Refusal("malformed_melds")
    return tuple(map(_read_meld, melds))


def _read_meld(names: object) -> Cards:
    if not isinstance(names, list) or len(names) > 13:
        raise Refusal("malformed_melds")
    cards = [parse_card(name) for name in names]
    for card in cards:
        if cards.count(card) > 1:
            raise Refusal("card_melded_twice", card=NAMES[card])
    return mask_of(cards)


def _read_seat(data: dict[str, Any], field: str) -> Seat:
    seat = data.get(field)
    if type(seat) is not int or seat not in (0, 1):
        raise Refusal("not_a_choice", field=field, choices="0, 1")
    return seat


def _read_deck(names: object) -> tuple[Card, ...]:
    if not isinstance(names, list) or len(names) != 52:
        raise Refusal("deck_size")
    deck = tuple(map(parse_card, names))
    for card in deck:
        if deck.count(card) > 1:
            raise Refusal("deck_repeats", card=NAMES[card])
    return deck
