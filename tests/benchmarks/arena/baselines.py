"""Plain players to measure by."""

import random

from games.bots import regular
from games.bots.outs import in_suit, loose_in, same_rank
from games.bots.regular import draw, knock_or_discard, wants_upcard
from games.rules.cards import Card, cards_in, value_of
from games.rules.deadwood import deadwood_after_discards, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView, legal_moves

LOW_CARD, LEAST_GAIN = 4, 4
YOUNG_STOCK = 22
EAGER_TURNS = 3


def at_random(view: SeatView, rng: random.Random) -> Move:
    return rng.choice(legal_moves(view))


def patient(view: SeatView, rng: random.Random) -> Move:
    """The regular, but after its third turn it knocks only with gin."""
    turns = sum(step.seat == view.seat and step.action is Action.DISCARD for step in view.steps)
    return regular.play(view, view.knock_limit if turns < EAGER_TURNS else 0)


def collector(view: SeatView, rng: random.Random) -> Move:
    """The regular, but it also takes an ace, two or three in place of a much higher card."""
    if view.phase is not Phase.DISCARD:
        highest = max(map(value_of, cards_in(loose_in(view.held))), default=0)
        if value_of(view.pile[-1]) <= min(3, highest - 4):
            return draw(view, take_upcard=True)
    return regular.play(view, view.knock_limit)


def thrifty(view: SeatView, rng: random.Random) -> Move:
    """A person's style, which training never meets.

    It takes any card up to a four that lowers its deadwood, keeps pairs while the hand is young,
    avoids throwing next to what the opponent has taken, and knocks at once.
    """
    if view.phase is not Phase.DISCARD:
        upcard = view.pile[-1]
        least = min(deadwood_after_discards(view.held | 1 << upcard, upcard).values())
        lowers = value_of(upcard) <= LOW_CARD and least_deadwood(view.held) - least >= LEAST_GAIN
        return draw(view, take_upcard=lowers or wants_upcard(view, view.knock_limit))
    after = deadwood_after_discards(view.held, view.locked)
    can_knock = min(after.values()) <= view.knock_limit
    card = min(after, key=lambda card: after[card] + (0 if can_knock else _reluctance(view, card)))
    return knock_or_discard(view, card, view.knock_limit)


def _reluctance(view: SeatView, card: Card) -> int:
    neighbours = same_rank(card) | in_suit(card, 1)
    paired = view.stock >= YOUNG_STOCK and neighbours & loose_in(view.held) != 0
    return 3 * paired + 2 * (neighbours & view.known != 0)
