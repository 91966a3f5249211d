"""What the opponent's takes, passes and discards say about each hidden card."""

from collections import defaultdict
from dataclasses import dataclass

from games.bots.network import Features, Networks
from games.bots.outs import PARTNERS, TRIPLES, VALUES, in_suit, outs_of, run_places, same_rank
from games.rules.cards import DECK, Card, Cards, cards_in, mask_of
from games.rules.entries import Action
from games.rules.view import SeatView

HELD_BY_CHANCE = 0.2  # roughly, for any one unseen card
REFUSED_AN_EXTENSION = 0.15  # how much less likely that makes a meld
LOW_CARDS = mask_of(card for card in DECK if VALUES[card] <= 3)

_NEIGHBOURS = tuple((same_rank(card), in_suit(card, 1), in_suit(card, 2)) for card in DECK)
_EXTENSIONS = {triple: outs_of(triple) for triple in TRIPLES}


class Evidence:
    def __init__(self, view: SeatView) -> None:
        theirs = [step for step in view.steps if step.seat != view.seat]
        discards = [card for _, action, card in theirs if action is Action.DISCARD]
        self.known, self.unseen = view.known, view.unseen
        self.discards, self.discarded = discards, mask_of(discards)
        self.taken = mask_of(card for _, action, card in theirs if action is Action.DRAW_UPCARD)
        self.declined = mask_of(
            card for _, action, card in theirs if action in (Action.PASS, Action.DRAW_STOCK)
        )
        self.turns = len(discards)
        self.took_last = any(step.action is Action.DRAW_UPCARD for step in theirs[-2:])
        # Players shed high cards first, so their latest discards bound the loose cards they keep.
        self.last_values = [VALUES[card] for card in [12, 12, 12, *discards][-3:]]
        self.in_meld: defaultdict[Card, float] = defaultdict(float)
        self.extends_meld: defaultdict[Card, float] = defaultdict(float)
        for taken in cards_in(self.known):
            self._explain(taken)

        self._possible = self.known | self.unseen
        self._in_runs = run_places(self._possible)
        self._stage = min(self.turns, 10) / 10
        self._hidden_share = (10 - self.known.bit_count()) / self.unseen.bit_count()
        self._ceiling, self._floor = sorted(self.last_values)[1], min(self.last_values)
        self._lately = mask_of(discards[-2:])
        self._low_takes = min((self.taken & LOW_CARDS).bit_count(), 2)

    def _explain(self, taken: Card) -> None:
        """Share the belief that a taken card went into a meld among the melds that it could be."""
        refused = (self.discarded | self.declined) & ~self.known
        odds = {
            triple: HELD_BY_CHANCE ** (triple & self.unseen).bit_count()
            * (REFUSED_AN_EXTENSION if _EXTENSIONS[triple] & refused else 1)
            for triple in TRIPLES
            if triple >> taken & 1 and not triple & ~(self.known | self.unseen)
        }
        total = sum(odds.values())
        for triple, weight in odds.items():
            for card in cards_in(triple):
                self.in_meld[card] += weight / total
            for card in cards_in(_EXTENSIONS[triple]):
                self.extends_meld[card] += weight / total

    def about(self, card: Card) -> Features:
        rank, near, far = _NEIGHBOURS[card]
        value, stage = VALUES[card], self._stage
        discarded, declined = self.discarded, self.declined
        mates = (rank & self._possible).bit_count()
        sets = (mates > 1) + (mates > 2)
        first, middle, last = self._in_runs
        runs = (first >> card & 1) + (middle >> card & 1) + (last >> card & 1)
        # A card above the latest discards would have gone already, unless it is in a meld.
        outlived = value > self._floor
        in_meld = min(self.in_meld[card], 1.0)
        return (
            self._hidden_share,
            stage,
            value / 10,
            value / 10 * stage,
            value == 10,
            value > self._ceiling,
            outlived,
            min(abs(value - self._floor), 5) / 5,
            sets,
            runs,
            sets * stage,
            runs * stage,
            outlived and not sets and not runs,
            in_meld,
            in_meld**0.5,
            min(self.extends_meld[card], 1.0),
            rank & discarded != 0,
            rank & declined != 0,
            (near & discarded).bit_count(),
            (near & declined).bit_count(),
            (far & (discarded | declined)).bit_count(),
        )

    def more_about(self, card: Card) -> Features:
        """Whether they collect low cards, and what they lately did with this card's neighbours."""
        rank, near, far = _NEIGHBOURS[card]
        low = max(5 - VALUES[card], 0) / 4
        return (
            low,
            low * self._stage,
            low * self._low_takes,
            low * (self.declined & LOW_CARDS != 0),
            (rank & self.known).bit_count(),
            (near & self.known).bit_count(),
            (far & self.known).bit_count(),
            rank & self._lately != 0,
            near & self._lately != 0,
            (rank & self.discarded).bit_count() > 1,
            self.known.bit_count() / 2,
        )

    def broke_a_pair(self) -> bool:
        """Whether their latest discard would have gone with an earlier one."""
        if not self.discards:
            return False
        rank, near, _far = _NEIGHBOURS[self.discards[-1]]
        return (rank | near) & self.discarded != 0


@dataclass(frozen=True, slots=True)
class Reading:
    """Probabilities, each by card."""

    unseen: Cards
    held: list[float]  # the opponent holds it
    drawn: list[float]  # it is the top card of the stock
    offered: list[float]  # it is the opponent's next discard
    wanted: dict[Card, float]  # the opponent could meld this card of ours


def read_opponent(evidence: Evidence, ours: Cards, networks: Networks) -> Reading:
    held = [float(evidence.known >> card & 1) for card in DECK]
    drawn, offered, unseen = [0.0] * 52, [0.0] * 52, cards_in(evidence.unseen)
    for card in unseen:
        signs = (*evidence.about(card), *evidence.more_about(card))
        held[card], offered[card] = networks.holding(signs)
    in_stock = sum(1 - held[card] for card in unseen)
    for card in unseen:
        drawn[card] = (1 - held[card]) / in_stock
    wanted = {}
    for card in cards_in(ours):
        pairs = min(sum([held[first] * held[second] for first, second in PARTNERS[card]]), 1.0)
        signs = (*evidence.about(card), pairs, pairs**0.5, pairs == 0, *evidence.more_about(card))
        [wanted[card]] = networks.wanting(signs)
    return Reading(evidence.unseen, held, drawn, offered, wanted)
