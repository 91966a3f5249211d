"""Laying a player's hand out in two rows that fit a phone."""

from dataclasses import dataclass
from itertools import groupby

from games.rules.cards import NAMES, Card, cards_in, rank_of, suit_of
from games.rules.deadwood import deadwood_after_discards
from games.rules.hand import Phase
from games.rules.melds import best_melds, unmelded
from games.rules.view import SeatView

WIDEST_ROW = 7
ORDERS = ("melds", "suit", "rank")


@dataclass(frozen=True)
class Slot:
    card: Card
    code: str
    group: int
    melded: bool
    is_new: bool
    locked: bool
    deadwood_after: int | None  # while this card may be discarded
    knocks: bool


def lay_out(view: SeatView, order: str) -> list[list[list[Slot]]]:
    """Rows of groups of cards."""
    melds = sorted(best_melds(view.held), key=lambda meld: -meld.bit_count())
    loose = unmelded(view.held, tuple(melds))
    if order == "suit":
        groups = [list(suit) for _, suit in groupby(cards_in(view.held), suit_of)]
    elif order == "rank":
        groups = [sorted(cards_in(view.held), key=rank_of)]
    else:
        groups = [*map(cards_in, melds), sorted(cards_in(loose), key=rank_of)]

    owes_discard = view.is_next and view.turn == view.seat and view.phase is Phase.DISCARD
    after = deadwood_after_discards(view.held, view.locked) if owes_discard else {}
    slots = [
        Slot(
            card=card,
            code=NAMES[card],
            group=number,
            melded=not loose >> card & 1,
            is_new=card == view.drawn,
            locked=card == view.locked,
            deadwood_after=after.get(card),
            knocks=card in after and after[card] <= view.knock_limit,
        )
        for number, group in enumerate(groups)
        for card in group
    ]
    cut = _row_break(slots)
    return [
        [list(group) for _, group in groupby(row, lambda slot: slot.group)]
        for row in (slots[:cut], slots[cut:])
    ]


def _row_break(slots: list[Slot]) -> int:
    """As near the middle as leaves the melds whole."""

    def cost(cut: int) -> tuple[bool, float]:
        last, first = slots[cut - 1], slots[cut]
        splits_a_meld = last.group == first.group and last.melded and first.melded
        return splits_a_meld, abs(cut - len(slots) / 2 - 0.1)

    return min(range(len(slots) - WIDEST_ROW, WIDEST_ROW + 1), key=cost)
