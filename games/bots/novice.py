"""The novice knows the rules, and has a beginner's faults.

It overlooks an upcard that would meld, takes one for the sake of a mere pair, and clings to pairs
however high they are.
"""

import random

from games.bots.regular import draw, knock_or_discard, melds_with
from games.rules.cards import Card, Cards, cards_in, rank_of, suit_of, value_of
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Move
from games.rules.hand import Phase
from games.rules.melds import best_melds, unmelded
from games.rules.view import SeatView

OVERLOOKS_A_MELD = 0.25
TAKES_FOR_A_PAIR = 0.4
CLINGS_TO_PAIRS = 0.7


def play(view: SeatView, rng: random.Random) -> Move:
    loose = unmelded(view.held, best_melds(view.held))
    if view.phase is not Phase.DISCARD:
        upcard = view.pile[-1]
        if melds_with(view.held, upcard):
            return draw(view, take_upcard=rng.random() >= OVERLOOKS_A_MELD)
        return draw(view, take_upcard=_is_paired(upcard, loose) and rng.random() < TAKES_FOR_A_PAIR)
    card = best_discard(view.held, view.locked)
    can_knock = least_deadwood(view.held ^ 1 << card) <= view.knock_limit
    if not can_knock and rng.random() < CLINGS_TO_PAIRS:
        strays = [c for c in cards_in(loose) if c != view.locked and not _is_paired(c, loose)]
        card = max(strays, key=value_of, default=card)
    return knock_or_discard(view, card, view.knock_limit)


def _is_paired(card: Card, others: Cards) -> bool:
    return any(
        rank_of(other) == rank_of(card)
        or (suit_of(other) == suit_of(card) and abs(other - card) == 1)
        for other in cards_in(others & ~(1 << card))
    )
