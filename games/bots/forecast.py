"""How a hand is likely to end for one seat, given the ten cards that it keeps."""

from games.bots.evidence import Evidence
from games.bots.network import Features, Networks
from games.bots.outlook import Outlook
from games.bots.outs import VALUES
from games.bots.reading import read_opponent
from games.bots.situation import opponents_progress, situation
from games.bots.stakes import stakes_of
from games.rules.cards import Card, Cards, mask_of
from games.rules.entries import Action
from games.rules.view import SeatView


class Forecaster:
    """Turns ten of `cards`, and the way in which the turn ends, into a network's inputs."""

    def __init__(self, view: SeatView, networks: Networks, cards: Cards) -> None:
        self.view, self.networks = view, networks
        self.evidence = evidence = Evidence(view)
        self.reading = read_opponent(evidence, cards, networks)
        self.outlook = Outlook(self.reading, view.knock_limit)
        self.stakes = stakes_of(view)
        self.situation = situation(view, evidence, self.stakes)
        self.progress = opponents_progress(view, evidence, self.reading)
        taken = (s.card for s in view.steps if s[:2] == (view.seat, Action.DRAW_UPCARD))
        self._shown = mask_of(taken) | mask_of(view.pile)  # the opponent knows that we hold these

    def knocking(self, kept: Cards, deadwood: int) -> Features:
        return (
            *(*self.situation, deadwood / 5, deadwood == 0, *self.outlook.layoffs(kept)),
            *(*self.progress, min(deadwood, 3) / 3, (self._shown & kept).bit_count() / 2),
        )

    def discarding(self, kept: Cards, card: Card, wanted: float) -> Features:
        value, extends = VALUES[card], min(self.evidence.extends_meld[card], 1.0)
        given = (wanted * 4, max(5 - value, 0) / 4, False)
        return self._playing_on(kept, given, (value / 10, wanted * value / 2, extends, value <= 2))

    def waiting(self, kept: Cards, *, draws_next: bool) -> Features:
        return self._playing_on(kept, (0.0, 0.0, draws_next), (0.0,) * 4)

    def _playing_on(self, kept: Cards, given: Features, thrown: Features) -> Features:
        return (
            *(*self.situation, *self.outlook.of(kept), *given),
            *(*self.progress, *self.outlook.risks(kept, self.evidence), *thrown),
            (self._shown & kept).bit_count() / 2,
        )
