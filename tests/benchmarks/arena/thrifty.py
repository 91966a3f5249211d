"""A player in a person's style, kept out of training to measure by.

It takes any card up to a four that lowers its deadwood, keeps pairs while the hand is young, avoids
throwing next to what the opponent has taken, and knocks at once.
"""

import random

from games.bots.outs import in_suit, loose_in, same_rank
from games.bots.regular import draw, knock_or_discard, wants_upcard
from games.rules.cards import Card, value_of
from games.rules.deadwood import deadwood_after_discards, least_deadwood
from games.rules.entries import Move
from games.rules.hand import Phase
from games.rules.view import SeatView

LOW_CARD, LEAST_GAIN = 4, 4
YOUNG_STOCK = 22


def thrifty(view: SeatView, rng: random.Random) -> Move:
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
