"""Which cards are loose, and which would make a meld, by arithmetic on masks."""

from games.rules.cards import DECK, Card, Cards, cards_in, mask_of, rank_of, value_of
from games.rules.deadwood import ACES, ONE_SUIT, SETS, least_deadwood
from games.rules.melds import ALL_MELDS

VALUES = tuple(map(value_of, DECK))
TRIPLES = tuple(sorted(meld for meld in ALL_MELDS if meld.bit_count() == 3))
# For each card, the pairs of other cards that it melds with.
PARTNERS = tuple(
    tuple(cards_in(triple ^ 1 << card) for triple in TRIPLES if triple >> card & 1) for card in DECK
)

_RUN_STARTS = mask_of(card for card in DECK if rank_of(card) < 11)


def same_rank(card: Card) -> Cards:
    return ACES << rank_of(card) ^ 1 << card


def in_suit(card: Card, distance: int) -> Cards:
    """The cards of the same suit, this many ranks above and below."""
    steps = (-distance, distance)
    return mask_of(card + step for step in steps if 0 <= rank_of(card) + step < 13)


def run_places(cards: Cards) -> tuple[Cards, Cards, Cards]:
    """The cards that would be first, middle and last in a run with two of these."""
    return (
        cards >> 1 & cards >> 2 & _RUN_STARTS,
        (cards & cards >> 2 & _RUN_STARTS) << 1,
        (cards & cards >> 1 & _RUN_STARTS) << 2,
    )


def outs_of(hand: Cards) -> Cards:
    """The cards that would make a meld with two of these."""
    first, middle, last = run_places(hand)
    s, h, d, c = hand, hand >> 13, hand >> 26, hand >> 39
    pairs = (s & h | d & c | (s | h) & (d | c)) & ONE_SUIT
    return (first | middle | last | pairs * ACES) & ~hand


def loose_in(hand: Cards) -> Cards:
    """The cards in no meld, in one of the arrangements with the least deadwood.

    `best_melds` would also weigh layoffs, at thirty times the cost.
    """
    s, h, d, c = hand, hand >> 13, hand >> 26, hand >> 39
    if ranks := (s & h & (d | c) | d & c & (s | h)) & ONE_SUIT:
        least = least_deadwood(hand)
        for rank in cards_in(ranks):
            for meld in SETS[1 << rank]:
                if hand & meld == meld and least_deadwood(hand ^ meld) == least:
                    return loose_in(hand ^ meld)
    starts = hand & hand >> 1 & hand >> 2 & _RUN_STARTS
    return hand & ~(starts | starts << 1 | starts << 2)
