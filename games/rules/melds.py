"""Sets and runs, and the ways to arrange a hand into them."""

from collections.abc import Iterator
from typing import TypeAlias

from games.rules.cards import DECK, Card, Cards, cards_in, rank_of, total_value
from games.rules.deadwood import ACES, least_deadwood

Melds: TypeAlias = tuple[Cards, ...]


def _melds_from(card: Card) -> list[Cards]:
    """Every meld whose lowest bit is this card."""
    four = ACES << rank_of(card)
    sets = [four, *(four ^ 1 << left_out for left_out in cards_in(four))]
    runs = [(1 << length) - 1 << card for length in range(3, 14 - rank_of(card))]
    return [meld for meld in sets if meld & -meld == 1 << card] + runs


_STARTING_AT = tuple(_melds_from(card) for card in DECK)
ALL_MELDS = frozenset(meld for melds in _STARTING_AT for meld in melds)


def is_set(meld: Cards) -> bool:
    return not meld & meld >> 1


def unmelded(hand: Cards, melds: Melds) -> Cards:
    return hand & ~sum(melds)


def arrangements(hand: Cards, limit: int) -> Iterator[Melds]:
    """Every choice of melds that leaves at most `limit` deadwood."""
    if least_deadwood(hand) > limit:
        return
    if not hand:
        yield ()
        return
    lowest = hand & -hand
    for meld in _STARTING_AT[lowest.bit_length() - 1]:
        if hand & meld == meld:
            for others in arrangements(hand ^ meld, limit):
                yield (meld, *others)
    yield from arrangements(hand ^ lowest, limit - total_value(lowest))


def open_ends(meld: Cards) -> Cards:
    """The cards that could be laid off directly onto a meld."""
    cards = cards_in(meld)
    first, last = cards[0], cards[-1]
    if is_set(meld):
        return ACES << rank_of(first) & ~meld
    below = 1 << first - 1 if rank_of(first) > 0 else 0
    above = 1 << last + 1 if rank_of(last) < 12 else 0
    return below | above


def best_melds(hand: Cards) -> Melds:
    """The melds with the least deadwood that offer the fewest layoffs."""

    def exposure(melds: Melds) -> tuple[int, int, Melds]:
        offered = 0
        for meld in melds:
            offered |= open_ends(meld) & ~hand
        return offered.bit_count(), len(melds), melds

    return min(arrangements(hand, least_deadwood(hand)), key=exposure)
