"""Positions written as text. Seat 0 is the non-dealer, and plays first."""

from dataclasses import replace

import pytest

from games.rules.cards import DECK, parse_card, parse_cards
from games.rules.entries import Action, Deal, Move
from games.rules.position import apply, start
from games.rules.refusal import Refusal
from games.rules.variants import Rules

# Three melds and a two, so that any draw allows a knock.
READY = "As 2s 3s 4h 5h 6h 9s 9d 9c 2c"
# No meld and no layoff on those: 72 points.
RAGGED = "Kh Kc Qs Qh Js Tc 5d 4c 2d Ad"

_ACTIONS = {
    "pass": Action.PASS,
    "draw": Action.DRAW_STOCK,
    "take": Action.DRAW_UPCARD,
    "discard": Action.DISCARD,
    "knock": Action.KNOCK,
    "resign": Action.RESIGN,
    "timeout": Action.TIMEOUT,
}


def deck(first=READY, second=RAGGED, upcard="Kd", stock=""):
    """The cards named, then the rest in order."""
    named = [parse_card(name) for name in f"{first} {second} {upcard} {stock}".split()]
    assert len(named) == len(set(named)), "a card is named twice"
    return (*named, *(card for card in DECK if card not in named))


def dealt(first=READY, second=RAGGED, upcard="Kd", stock="", **rules):
    return apply(start(Rules(**rules)), Deal(1, deck(first, second, upcard, stock)))


def played(position, plays, seat=None):
    """After plays such as `take, knock 2c: As 2s 3s / 9s 9d 9c`, each by whoever has the turn."""
    for text in plays.split(","):
        play, _, melds = text.partition(":")
        action, *card = play.split()
        move = Move(
            _ACTIONS[action],
            position.turn if seat is None else seat,
            parse_card(card[0]) if card else None,
            tuple(map(parse_cards, melds.split("/"))) if melds else None,
        )
        position = apply(position, move)
    return position


def refusal(position, plays, seat=None):
    with pytest.raises(Refusal) as refused:
        played(position, plays, seat)
    return refused.value.code


def with_points(position, ours, theirs):
    game = replace(position.sheet.games[0], points=(ours, theirs))
    return replace(position, sheet=replace(position.sheet, games=(game,)))


def draw_and_discard(position, turns):
    for _ in range(turns):
        position = played(position, "draw")
        position = apply(position, Move(Action.DISCARD, position.turn, position.hand.drawn))
    return position
