"""Laying a player's hand out in two rows that fit a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from games.rules.cards import NAMES, Card, Cards, cards_in, rank_of, suit_of
from games.rules.deadwood import deadwood_after_discards
from games.rules.hand import Phase
from games.rules.melds import Melds, best_melds, unmelded
from games.rules.view import SeatView

WIDEST_ROW = 7
ORDERS = ("melds", "suit", "rank")


@dataclass(frozen=True)
class Slot:
    card: Card
    code: str
    starts_group: bool
    melded: bool
    is_new: bool
    locked: bool
    deadwood_after: int | None  # while this card may be discarded
    knocks: bool


def lay_out(view: SeatView, order: str, own: Sequence[str] = ()) -> list[list[Slot]]:
    """The player's `own` order comes before any other, and a card that it lacks goes last."""
    melds = best_melds(view.held)
    loose = unmelded(view.held, melds)
    groups = [_as_arranged(view, own)] if own else _sorted(view.held, order, melds, loose)
    owes_discard = view.is_next and view.turn == view.seat and view.phase is Phase.DISCARD
    after = deadwood_after_discards(view.held, view.locked) if owes_discard else {}
    slots = [
        Slot(
            card=card,
            code=NAMES[card],
            starts_group=card == group[0],
            melded=not loose >> card & 1,
            is_new=card == view.drawn,
            locked=card == view.locked,
            deadwood_after=after.get(card),
            knocks=card in after and after[card] <= view.knock_limit,
        )
        for group in groups
        for card in group
    ]
    cut = (len(slots) + 1) // 2 if own else _row_break(slots)
    return [slots[:cut], slots[cut:]]


def _as_arranged(view: SeatView, own: Sequence[str]) -> list[Card]:
    places = {code: place for place, code in enumerate(own)}
    return sorted(
        cards_in(view.held),
        key=lambda card: (places.get(NAMES[card], len(own)), card == view.drawn),
    )


def _sorted(held: Cards, order: str, melds: Melds, loose: Cards) -> list[list[Card]]:
    if order == "suit":
        return [list(suit) for _, suit in groupby(cards_in(held), suit_of)]
    if order == "rank":
        return [sorted(cards_in(held), key=rank_of)]
    longest_first = sorted(melds, key=lambda meld: -meld.bit_count())
    return [*map(cards_in, longest_first), sorted(cards_in(loose), key=rank_of)]


def _row_break(slots: list[Slot]) -> int:
    """As near the middle as leaves the melds whole."""

    def cost(cut: int) -> tuple[bool, float]:
        last, first = slots[cut - 1], slots[cut]
        splits_a_meld = last.melded and first.melded and not first.starts_group
        return splits_a_meld, abs(cut - len(slots) / 2 - 0.1)

    return min(range(len(slots) - WIDEST_ROW, WIDEST_ROW + 1), key=cost)
