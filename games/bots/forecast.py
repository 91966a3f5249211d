"""The numbers from which the networks forecast how a hand ends for one seat."""

from games.bots.network import Features, Networks
from games.bots.outlook import Outlook
from games.bots.outs import TRIPLES, VALUES
from games.bots.reading import LOW_CARDS, Evidence, Reading, read_opponent
from games.bots.stakes import LOSES, WINS, stakes_of
from games.rules.cards import DECK, Card, Cards, cards_in, mask_of, total_value
from games.rules.entries import Action
from games.rules.hand import LAST_STOCK
from games.rules.showdown import Result
from games.rules.view import SeatView

_TRIPLES = tuple(map(cards_in, TRIPLES))


class Forecaster:
    """Turns ten of `cards`, and the way in which the turn ends, into a network's inputs."""

    def __init__(self, view: SeatView, networks: Networks, cards: Cards) -> None:
        self.view, self.networks = view, networks
        self.evidence = evidence = Evidence(view)
        self.reading = read_opponent(evidence, cards, networks)
        self.outlook = Outlook(self.reading, view.knock_limit)
        self.stakes = stakes_of(view)
        self.situation = _situation(view, evidence, self.stakes)
        self.progress = _opponents_progress(view, evidence, self.reading)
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


def _situation(view: SeatView, evidence: Evidence, stakes: list[float]) -> Features:
    """What all the options of one turn share: the stock, the score and the opponent's ways."""
    draws_left, takes = view.stock - LAST_STOCK, evidence.known.bit_count()
    return (
        draws_left / 15,
        max(8 - draws_left, 0) / 4,
        draws_left <= 1,
        min(evidence.turns, 4) / 2,
        takes / 2,
        takes > 0,
        evidence.took_last,
        evidence.last_values[-1] / 5,
        sum(evidence.last_values) / 15,
        max(evidence.last_values) / 5,
        view.knock_limit / 10,
        stakes[WINS] * 3,
        (stakes[WINS] + stakes[WINS + 1]) * 3,
        (stakes[LOSES] + stakes[LOSES + 1]) * 3,
        sum(stakes[:LOSES]) * 2,
        *_habits(view),
    )


def _habits(view: SeatView) -> Features:
    """How often the score sheet shows the opponent knocking, and holding out for gin."""
    them = 1 - view.seat
    knocked = held_out = 0.0
    for line in view.sheet.lines:
        if line.deadwood is None:
            continue
        knocker = 1 - (line.winner or 0) if line.result is Result.UNDERCUT else line.winner
        if knocker == them and line.deadwood[them]:
            knocked += 1
        elif line.deadwood[them] <= view.knock_limit:
            held_out += 1
    return knocked > 0, knocked / (knocked + held_out + 1), held_out / (knocked + held_out + 1)


def _opponents_progress(view: SeatView, evidence: Evidence, reading: Reading) -> Features:
    """Signs of how near the opponent is to a knock, and of how low it would be."""
    thrown, held = [VALUES[card] for card in evidence.discards] or [10], reading.held
    return (
        sum(thrown) / len(thrown) / 5,
        min(thrown) / 5,
        sum(value <= 5 for value in thrown) / 2,
        evidence.turns / 6,
        evidence.broke_a_pair(),
        (evidence.taken & LOW_CARDS).bit_count() / 2,
        evidence.declined & LOW_CARDS != 0,
        evidence.taken != evidence.known,
        total_value(evidence.known) / 20,
        sum([held[card] * VALUES[card] for card in DECK]) / 20,
        sum([held[card] for card in DECK if VALUES[card] <= 2]) / 2,
        sum([held[card] for card in DECK if VALUES[card] <= 4]) / 2,
        sum([held[first] * held[second] * held[third] for first, second, third in _TRIPLES]),
        *_past_deadwood(view),
    )


def _past_deadwood(view: SeatView) -> Features:
    """What the opponent was left with in earlier hands: those who knock early keep more."""
    them = 1 - view.seat
    left = [line.deadwood[them] for line in view.sheet.lines if line.deadwood]
    low = [deadwood for deadwood in left if deadwood <= 10]
    return min(len(left), 6) / 3, (sum(low) + 4) / (len(low) + 1) / 3
