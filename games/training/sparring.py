"""The opponents and rules that the expert trains on. OpenSpiel's bot is not among them."""

import random
from functools import partial

from games.bots import regular
from games.bots.levels import Level, choose
from games.bots.outs import loose_in
from games.rules.cards import DECK, mask_of
from games.rules.entries import Deal, Move, Seat
from games.rules.variants import Rules, Variant
from games.rules.view import SeatView
from games.training.matches import Player
from games.training.patient import patient


def cautious(view: SeatView, rng: random.Random) -> Move:
    """The regular, but it knocks with less and less as the stock runs down."""
    return regular.play(view, min(view.stock // 4, view.knock_limit))


OPPONENTS: dict[Player, int] = {
    partial(choose, Level.REGULAR): 10,
    patient: 6,
    cautious: 2,
    partial(choose, Level.NOVICE): 2,
}
# By the match. One to a single point is short, so it takes many to give a share of the hands.
RULES = {Rules(): 10, Rules(target=1): 16, Rules(variant=Variant.OKLAHOMA): 2}
BEST_OF = {1: 74, 30: 14, 300: 9, 2000: 3}


def lucky_deal(pupil: Seat, dealer: Seat, rng: random.Random) -> Deal:
    """At times the pupil gets the best of many hands: fair deals seldom teach an early knock."""
    [tries] = rng.choices(list(BEST_OF), list(BEST_OF.values()))
    hands = (rng.sample(DECK, 10) for _ in range(tries))
    hand = min(hands, key=lambda cards: loose_in(mask_of(cards)).bit_count())
    deck = [card for card in rng.sample(DECK, len(DECK)) if card not in hand]
    place = 10 if pupil == dealer else 0
    return Deal(dealer, (*deck[:place], *hand, *deck[place:]))


def pick_match(seed: str) -> tuple[Player, Rules]:
    rng = random.Random(seed)
    [opponent] = rng.choices(list(OPPONENTS), list(OPPONENTS.values()))
    [rules] = rng.choices(list(RULES), list(RULES.values()))
    return opponent, rules
