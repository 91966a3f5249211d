"""Deadwood and layoffs by trying everything, sharing no code with the rules."""

from functools import cache
from itertools import combinations


def is_meld(cards):
    suits, ranks = {card // 13 for card in cards}, sorted(card % 13 for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(cards) >= 3 and (ranks[0] == ranks[-1] or (len(suits) == 1 and in_a_row))


@cache
def deadwood(cards):
    # Any longer run splits into melds of three to five cards.
    melds = (meld for size in (3, 4, 5) for meld in combinations(cards, size) if is_meld(meld))
    unmelded = sum(min(card % 13 + 1, 10) for card in cards)
    return min([unmelded, *(deadwood(cards - set(meld)) for meld in melds)])


@cache
def deadwood_after_layoffs(cards, melds):
    """Lays off one card at a time, in every order and on every meld that takes it."""
    laid = (
        deadwood_after_layoffs(cards - {card}, melds - {meld} | {meld | {card}})
        for card in cards
        for meld in melds
        if is_meld(meld | {card})
    )
    return min([deadwood(cards), *laid])
