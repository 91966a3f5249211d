"""What all the options of one turn share: the stock, the score and the opponent's ways."""

from games.bots.evidence import LOW_CARDS, Evidence
from games.bots.network import Features
from games.bots.outs import TRIPLES, VALUES
from games.bots.reading import Reading
from games.bots.stakes import LOSES, WINS
from games.rules.cards import DECK, cards_in, total_value
from games.rules.hand import LAST_STOCK
from games.rules.showdown import Result
from games.rules.view import SeatView

_TRIPLES = tuple(map(cards_in, TRIPLES))


def situation(view: SeatView, evidence: Evidence, stakes: list[float]) -> Features:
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


def opponents_progress(view: SeatView, evidence: Evidence, reading: Reading) -> Features:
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
