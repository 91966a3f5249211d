"""The expert forecasts how the hand ends after each play, and takes the best for the match."""

from collections.abc import Iterator
from enum import IntEnum
from operator import mul
from typing import NamedTuple

from games.bots.forecast import Forecaster
from games.bots.network import Features, Networks
from games.bots.outs import VALUES, loose_in, outs_of
from games.bots.regular import draw, has_big_gin
from games.bots.stakes import BANDS
from games.rules.cards import Card, Cards, rank_of
from games.rules.deadwood import deadwood_after_discards, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import LAST_STOCK, MOST_TURNS_WITHOUT_STOCK, Phase
from games.rules.view import SeatView

MOST_DISCARDS_WEIGHED = 6
LOW_CARD = 4
FEW_LOOSE_CARDS = 4


class Sequel(IntEnum):
    PLAY_ON = 0
    KNOCK = 1
    VOID = 2


class Option(NamedTuple):
    """A play. To take the upcard is one option for each way of then ending the turn."""

    move: Move
    sequel: Sequel
    kept: Cards
    features: Features
    forecast: list[float]  # how much of each band of points the hand is expected to fill
    worth: float


def is_worth_a_look(view: SeatView) -> bool:
    """Whether the upcard could beat a draw from the stock. Most cannot, which saves the work."""
    upcard = view.pile[-1]
    return view.phase is not Phase.STOCK and (
        VALUES[upcard] <= LOW_CARD
        or outs_of(view.held) >> upcard & 1 == 1
        or loose_in(view.held).bit_count() <= FEW_LOOSE_CARDS
        or least_deadwood(view.held) + VALUES[upcard] - 10 <= view.knock_limit
    )


class Deliberation(Forecaster):
    """The options of the seat whose turn it is, the best first."""

    def __init__(self, view: SeatView, networks: Networks) -> None:
        self.drawing = view.phase is not Phase.DISCARD
        self.eleven = view.held | 1 << view.pile[-1] if self.drawing else view.held
        super().__init__(view, networks, self.eleven)
        self.options = sorted(self._options(), key=lambda option: -option.worth)

    def _options(self) -> Iterator[Option]:
        view = self.view
        after = deadwood_after_discards(self.eleven, view.upcard if self.drawing else view.locked)
        cards = sorted(after, key=lambda card: (after[card], -rank_of(card)))
        least = after[cards[0]]
        if least <= view.knock_limit:
            yield self.knock(cards[0], least)
        if least == 0:
            return
        # A discard that breaks a meld is not weighed, unless every discard does.
        unbroken = max(least_deadwood(self.eleven), least)
        for card in cards[:MOST_DISCARDS_WEIGHED]:
            if after[card] <= unbroken:
                yield self.discard(card, self.reading.wanted[card])
        if self.drawing:
            yield self.leave_upcard()

    def knock(self, card: Card, deadwood: int) -> Option:
        kept = self.eleven ^ 1 << card
        move = self._move(Action.KNOCK, card)
        return self._option(move, Sequel.KNOCK, kept, self.knocking(kept, deadwood))

    def discard(self, card: Card, wanted: float) -> Option:
        """Throwing a card that the opponent could meld with this probability."""
        view, kept = self.view, self.eleven ^ 1 << card
        stalled = view.turns_without_stock + self.drawing >= MOST_TURNS_WITHOUT_STOCK
        sequel = Sequel.VOID if stalled or view.stock <= LAST_STOCK else Sequel.PLAY_ON
        move = self._move(Action.DISCARD, card)
        return self._option(move, sequel, kept, self.discarding(kept, card, wanted))

    def leave_upcard(self) -> Option:
        view = self.view
        draws_next = view.phase is not Phase.OFFER or view.seat != view.dealer
        features = self.waiting(view.held, draws_next=draws_next)
        return self._option(draw(view, take_upcard=False), Sequel.PLAY_ON, view.held, features)

    def _move(self, action: Action, card: Card) -> Move:
        if self.drawing:
            return Move(Action.DRAW_UPCARD, self.view.seat)
        return Move(action, self.view.seat, card)

    def _option(self, move: Move, sequel: Sequel, kept: Cards, features: Features) -> Option:
        network = self.networks.knocking if sequel is Sequel.KNOCK else self.networks.playing_on
        forecast = [0.0] * 2 * len(BANDS) if sequel is Sequel.VOID else network(features)
        return Option(move, sequel, kept, features, forecast, sum(map(mul, forecast, self.stakes)))


def play(view: SeatView, networks: Networks) -> Move:
    """The best play by these networks. It must be this seat's turn."""
    if view.phase is not Phase.DISCARD:
        if not is_worth_a_look(view):
            return draw(view, take_upcard=False)
    elif has_big_gin(view):
        return Move(Action.KNOCK, view.seat)
    return Deliberation(view, networks).options[0].move
