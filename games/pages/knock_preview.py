"""What a knock would lay down, and the other ways to arrange it."""

from dataclasses import dataclass

from games.rules.cards import NAMES, Card, Cards, names_in
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Action
from games.rules.melds import Melds, arrangements, best_melds, open_ends, unmelded
from games.rules.showdown import Spread
from games.rules.view import SeatView, legal_moves

BIG_GIN = "all"


@dataclass(frozen=True)
class Knock:
    card: Card | None
    kept: Cards
    limit: int

    @property
    def code(self) -> str:
        return BIG_GIN if self.card is None else NAMES[self.card]

    @property
    def deadwood(self) -> int:
        return least_deadwood(self.kept)

    @property
    def ways(self) -> list[tuple[str, Spread]]:
        """Each arrangement that scores or defends differently, the default first."""
        # Nothing is laid off on gin, so no other arrangement could do better.
        others = sorted(arrangements(self.kept, self.limit), key=len) if self.deadwood else []
        distinct: dict[tuple[Cards, Cards], Spread] = {}
        for melds in (best_melds(self.kept), *others):
            loose = unmelded(self.kept, melds)
            distinct.setdefault((loose, self._offered(melds)), Spread(melds, 0, loose))
        spreads = sorted(distinct.values(), key=lambda spread: spread.deadwood)
        return [(",".join(" ".join(names_in(m)) for m in s.melds), s) for s in spreads]

    def _offered(self, melds: Melds) -> Cards:
        return sum({open_ends(meld) & ~self.kept for meld in melds})


def open_knocks(view: SeatView) -> dict[str, Knock]:
    """By code, with the best first."""
    cards = [move.card for move in legal_moves(view) if move.action is Action.KNOCK]
    if cards:
        best = best_discard(view.held, view.locked)
        cards.sort(key=lambda card: (card is not None, card != best))
    knocks = [
        Knock(card, view.held if card is None else view.held ^ 1 << card, view.knock_limit)
        for card in cards
    ]
    return {knock.code: knock for knock in knocks}
