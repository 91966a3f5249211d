"""Deadwood, melds and layoffs, as in `games.rules` and `games.bots.outs`, without recursion."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import int64
from numba.extending import intrinsic, register_jitable

from games.bots import outs
from games.bots.outs import outs_of, run_places
from games.rules import deadwood
from games.rules.cards import Card, Cards
from games.rules.deadwood import ACES, ONE_SUIT
from games.rules.showdown import GIN_BONUS, UNDERCUT_BONUS
from games.training.compiled.jit import IS_OFF, compiled

register_jitable(run_places)
register_jitable(outs_of)

NO_CARD = -1
VALUES = np.array(outs.VALUES)
KINGS = ACES << 12
_LOOSE = np.array([deadwood.least_deadwood(suit) for suit in range(ONE_SUIT + 1)])
_SETS = np.array([0, *deadwood.SETS[1]])  # of aces: none, all four, and each three


@intrinsic
def _population(_typing: Any, cards: Any) -> Any:
    return int64(int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


count = cast(Callable[[Cards], int], (lambda cards: cards.bit_count()) if IS_OFF else _population)


@compiled
def lowest(cards: Cards) -> Card:
    return int(count((cards & -cards) - 1))


@compiled
def total_value(cards: Cards) -> int:
    total = 0
    while cards:
        total += VALUES[lowest(cards)]
        cards &= cards - 1
    return total


@compiled
def highest_value(cards: Cards) -> int:
    ranks, value = (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT, 0
    while ranks >> value:
        value += 1
    return min(value, 10)


@compiled
def _set_ranks(hand: Cards) -> int:
    s, h, d, c = hand, hand >> 13, hand >> 26, hand >> 39
    return (s & h & (d | c) | d & c & (s | h)) & ONE_SUIT


@compiled
def _in_runs(hand: Cards) -> Cards:
    starts = hand & run_places(hand)[0]
    return starts | starts << 1 | starts << 2


@compiled
def _choices_of_sets(hand: Cards) -> int:
    fours = count(hand & hand >> 13 & hand >> 26 & hand >> 39)
    return int(3**fours << count(_set_ranks(hand)))


@compiled
def _chosen_sets(hand: Cards, choice: int) -> Cards:
    """A choice has a digit for each rank: one of two for three cards, and of six for four."""
    ranks, sets = _set_ranks(hand), 0
    while choice:
        rank = ranks & -ranks
        ranks ^= rank
        if count(hand & ACES * rank) == 4:
            digit, choice = choice % 6, choice // 6
        else:
            digit, choice = choice & 1, choice >> 1
        sets |= hand & _SETS[digit] * rank
    return sets


@compiled
def _without_sets(hand: Cards) -> int:
    low = _LOOSE[hand & ONE_SUIT] + _LOOSE[hand >> 13 & ONE_SUIT]
    return int(low + _LOOSE[hand >> 26 & ONE_SUIT] + _LOOSE[hand >> 39])


@compiled
def least_deadwood(hand: Cards) -> int:
    least = _without_sets(hand)
    for choice in range(1, _choices_of_sets(hand)):
        least = min(least, _without_sets(hand ^ _chosen_sets(hand, choice)))
    return least


@compiled
def loose_in(hand: Cards) -> Cards:
    ranks = _set_ranks(hand)
    least = least_deadwood(hand) if ranks else 0
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        for digit in range(1, 6):
            meld = _SETS[digit] * rank
            if hand & meld == meld and least_deadwood(hand ^ meld) == least:
                hand ^= meld
                break
    return hand & ~_in_runs(hand)


@compiled
def melds_with(hand: Cards, card: Card) -> bool:
    return bool(least_deadwood(hand | 1 << card) < least_deadwood(hand) + VALUES[card])


@compiled
def best_discard(hand: Cards, barred: Cards) -> Card:
    best, least, cards = NO_CARD, 1 << 20, hand & ~barred
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        order = 13 * least_deadwood(hand ^ 1 << card) - card % 13
        if order < least:
            best, least = card, order
    return best


@compiled
def _open_ends(sets: Cards, runs: Cards) -> Cards:
    return _set_ranks(sets) * ACES | (runs & ~KINGS) << 1 | (runs & ~ACES) >> 1


@compiled
def _laid_off(cards: Cards, sets: Cards, runs: Cards) -> Cards:
    reached = runs
    for _ in range(count(cards)):
        reached |= _open_ends(0, reached) & cards
    return cards & _open_ends(sets, reached)


@compiled
def showdown(knocker: Cards, defender: Cards) -> tuple[int, int, int]:
    """The knocker's points, negative for an undercut, and the deadwood of each."""
    ours, theirs = least_deadwood(knocker), least_deadwood(defender)
    if not ours:
        return theirs + GIN_BONUS, ours, theirs
    sets, runs, fewest = 0, 0, 52
    for choice in range(_choices_of_sets(knocker)):
        chosen = _chosen_sets(knocker, choice)
        offered = count(_open_ends(chosen, _in_runs(knocker ^ chosen)) & ~knocker)
        if _without_sets(knocker ^ chosen) == ours and offered < fewest:
            sets, runs, fewest = chosen, _in_runs(knocker ^ chosen), offered
    some = every = _laid_off(defender, sets, runs)
    while some:
        theirs = min(theirs, least_deadwood(defender ^ _laid_off(some, sets, runs)))
        some = some - 1 & every
    return theirs - ours - UNDERCUT_BONUS * (theirs <= ours), ours, theirs
