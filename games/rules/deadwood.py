"""The least deadwood of a hand.

Once the sets are chosen, the suits no longer compete: every card in a row of three or more
melds. So a table answers for each suit, and only the sets are searched.
"""

from games.rules.cards import Card, Cards, cards_in, value_of

ONE_SUIT = (1 << 13) - 1
ACES: Cards = 1 | 1 << 13 | 1 << 26 | 1 << 39
_SETS_OF_ACES = (ACES, *(ACES ^ 1 << ace for ace in cards_in(ACES)))


def in_runs(suit: int) -> int:
    """Those of one suit's 13 bits that stand in a row of three or more."""
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_table() -> list[int]:
    values = [0]
    for rank in range(13):
        values += [value + value_of(rank) for value in values]
    return [values[suit & ~in_runs(suit)] for suit in range(ONE_SUIT + 1)]


_LOOSE = _suit_table()
SETS = {1 << rank: tuple(aces << rank for aces in _SETS_OF_ACES) for rank in range(13)}


def least_deadwood(hand: Cards, ranks: int = ONE_SUIT) -> int:
    """The least deadwood of all these cards, making sets only of `ranks`."""
    s, h, d, c = hand & ONE_SUIT, hand >> 13 & ONE_SUIT, hand >> 26 & ONE_SUIT, hand >> 39
    least = _LOOSE[s] + _LOOSE[h] + _LOOSE[d] + _LOOSE[c]
    ranks &= s & h & (d | c) | d & c & (s | h)
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        for meld in SETS[rank]:
            if hand & meld == meld:
                deadwood = least_deadwood(hand ^ meld, ranks)
                if deadwood < least:
                    least = deadwood
    return least


def deadwood_after_discards(hand: Cards, locked: Card | None = None) -> dict[Card, int]:
    """For each card that may be discarded, the least deadwood of those kept."""
    return {card: least_deadwood(hand ^ 1 << card) for card in cards_in(hand) if card != locked}


def best_discard(hand: Cards, locked: Card | None = None) -> Card:
    """The discard that leaves the least deadwood and, among equals, the highest card."""
    after = deadwood_after_discards(hand, locked)
    return min(after, key=lambda card: (after[card], -(card % 13)))
