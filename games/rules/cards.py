"""Cards, and sets of cards as 52-bit masks."""

from collections.abc import Iterable
from typing import TypeAlias

from games.rules.refusal import Refusal, excerpt

Card: TypeAlias = int  # 13 * suit + rank
Cards: TypeAlias = int  # bit `card` is set for each card held

RANKS = "A23456789TJQK"
SUITS = "shdc"
DECK: tuple[Card, ...] = tuple(range(52))
WHOLE_DECK: Cards = (1 << 52) - 1
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)

_BY_NAME = {name.lower(): card for card, name in enumerate(NAMES)}
# Phones append a variation selector to a suit sign.
_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f\ufeff")


def rank_of(card: Card) -> int:
    return card % 13


def suit_of(card: Card) -> int:
    return card // 13


def value_of(card: Card) -> int:
    return min(card % 13 + 1, 10)


def parse_card(text: object) -> Card:
    """Read a card as people write it: `Th`, `10h`, `TH` and `10♥` are one card."""
    if isinstance(text, str):
        name = "".join(text.lower().translate(_SUIT_SIGNS).split()).replace("10", "t")
        if name in _BY_NAME:
            return _BY_NAME[name]
    raise Refusal("not_a_card", value=excerpt(text))


def parse_cards(text: str) -> Cards:
    return mask_of(parse_card(name) for name in text.split())


def mask_of(cards: Iterable[Card]) -> Cards:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: Cards) -> list[Card]:
    """The cards of a mask, by suit and then by rank."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cards


def names_in(mask: Cards) -> list[str]:
    return [NAMES[card] for card in cards_in(mask)]


def total_value(mask: Cards) -> int:
    return sum(map(value_of, cards_in(mask)))
