"""The opponents and rules that the expert trains on. The arena keeps others to measure by."""

import random
from functools import partial
from typing import NamedTuple

from games.bots import expert, regular
from games.bots.levels import Level, choose
from games.bots.outs import VALUES, loose_in
from games.rules.cards import DECK, cards_in, mask_of
from games.rules.entries import Deal, Move, Seat
from games.rules.hand import Phase
from games.rules.variants import Rules, Variant
from games.rules.view import SeatView
from games.training.first_expert import FIRST_NETWORKS
from games.training.matches import Player
from games.training.patient import patient


def cautious(view: SeatView, rng: random.Random) -> Move:
    """The regular, but it knocks with less and less as the stock runs down."""
    return regular.play(view, min(view.stock // 4, view.knock_limit))


def collector(view: SeatView, rng: random.Random) -> Move:
    """The regular, but it also takes an ace, two or three in place of a much higher card."""
    if view.phase is not Phase.DISCARD:
        highest = max((VALUES[card] for card in cards_in(loose_in(view.held))), default=0)
        if VALUES[view.pile[-1]] <= min(3, highest - 4):
            return regular.draw(view, take_upcard=True)
    return regular.play(view, view.knock_limit)


def first_expert(view: SeatView, rng: random.Random) -> Move:
    return expert.play(view, FIRST_NETWORKS)


class Company(NamedTuple):
    self_play: float  # the share of matches against itself
    opponents: dict[Player, int]  # in the others, by weight


_REGULAR, _NOVICE = partial(choose, Level.REGULAR), partial(choose, Level.NOVICE)
STRONG = Company(
    0.3, {_REGULAR: 4, collector: 4, patient: 3, cautious: 1, _NOVICE: 1, first_expert: 7}
)
# Until the sheet shows an opponent's ways, it should expect an early knock, as from a person.
EAGER = Company(0.0, {_REGULAR: 9, collector: 7, patient: 3, cautious: 1, _NOVICE: 1})
# By the match. One to a single point is short, so it takes many to give a share of the hands.
RULES = {
    Rules(): 10,
    Rules(hands_at_once=5): 3,
    Rules(hands_at_once=3): 1,
    Rules(target=1): 16,
    Rules(variant=Variant.OKLAHOMA): 2,
}
BEST_OF = {1: 170, 30: 20, 300: 9, 2000: 1}


def lucky_deal(pupil: Seat, dealer: Seat, rng: random.Random) -> Deal:
    """At times the pupil gets the best of many hands: fair deals seldom teach an early knock."""
    [tries] = rng.choices(list(BEST_OF), list(BEST_OF.values()))
    hands = (rng.sample(DECK, 10) for _ in range(tries))
    hand = min(hands, key=lambda cards: loose_in(mask_of(cards)).bit_count())
    deck = [card for card in rng.sample(DECK, len(DECK)) if card not in hand]
    place = 10 if pupil == dealer else 0
    return Deal(dealer, (*deck[:place], *hand, *deck[place:]))


def pick_match(seed: str, company: Company) -> tuple[Player, Rules]:
    rng = random.Random(seed)
    [opponent] = rng.choices(list(company.opponents), list(company.opponents.values()))
    [rules] = rng.choices(list(RULES), list(RULES.values()))
    return opponent, rules
