"""`games.bots.reading`, for the seat whose turn it is."""

import numpy as np

from games.bots import outs
from games.bots.outs import in_suit, outs_of, run_places, same_rank
from games.bots.reading import HELD_BY_CHANCE, LOW_CARDS, REFUSED_AN_EXTENSION
from games.rules.cards import DECK, Card, Cards
from games.training.compiled.jit import Array, compiled, record
from games.training.compiled.masks import NO_CARD, VALUES, count, lowest
from games.training.compiled.networks import Matrices, put, run
from games.training.compiled.table import unseen

HOLDING_INPUTS, WANTING_INPUTS = 32, 35
READING = record(
    [
        *((name, "f8", 52) for name in ("in_meld", "extends", "held", "drawn", "offered")),
        *((name, "f8", 52) for name in ("wanted", "reach", "two_away")),
        ("by_value", "f8", 11),
        ("unseen", "i8"),
    ]
)
NEIGHBOURS = np.array([(same_rank(card), in_suit(card, 1), in_suit(card, 2)) for card in DECK])
TRIPLES = np.array(outs.TRIPLES)
_PARTNERS = np.array([[*pairs, *[(NO_CARD, NO_CARD)] * 2][:6] for pairs in outs.PARTNERS])


@compiled
def flag(condition: object) -> float:
    return 1.0 if condition else 0.0


@compiled
def sum_over(chances: Array, cards: Cards) -> float:
    total = 0.0
    while cards:
        total += chances[lowest(cards)]
        cards &= cards - 1
    return total


@compiled
def _pairs_for(chances: Array, card: Card) -> float:
    total = 0.0
    for pair in range(6):
        if _PARTNERS[card, pair, 0] != NO_CARD:
            total += chances[_PARTNERS[card, pair, 0]] * chances[_PARTNERS[card, pair, 1]]
    return total


@compiled
def last_values(table: Array) -> tuple[int, int, int]:
    """Of the opponent's discards, the newest first. `NO_CARD` indexes a king, which counts ten."""
    latest, them = table.latest, 1 - table.turn
    return VALUES[latest[them, 0]], VALUES[latest[them, 1]], VALUES[latest[them, 2]]


@compiled
def explain_takes(table: Array, reading: Array) -> None:
    them, hidden = 1 - table.turn, unseen(table)
    reading.unseen, known = hidden, table.known[them]
    refused = (table.discarded[them] | table.declined[them]) & ~known
    for card in range(52):
        reading.in_meld[card] = reading.extends[card] = 0.0
    for taken in range(52):
        if not known >> taken & 1:
            continue
        total = 0.0
        for sharing in (False, True):
            for triple in TRIPLES:
                if triple >> taken & 1 and not triple & ~(known | hidden):
                    odds = HELD_BY_CHANCE ** count(triple & hidden)
                    odds *= REFUSED_AN_EXTENSION if outs_of(triple) & refused else 1.0
                    if sharing:
                        _add(reading.in_meld, triple, odds / total)
                        _add(reading.extends, outs_of(triple), odds / total)
                    else:
                        total += odds


@compiled
def _add(chances: Array, cards: Cards, share: float) -> None:
    while cards:
        chances[lowest(cards)] += share
        cards &= cards - 1


@compiled
def signs(table: Array, reading: Array, cards: Cards, width: int) -> Array:
    """A row for each card, of the inputs of `holding` or, if it is as wide, of `wanting`."""
    them = 1 - table.turn
    known, discarded, declined = table.known[them], table.discarded[them], table.declined[them]
    possible, stage = known | reading.unseen, min(table.turns[them], 10) / 10
    first, middle, last = run_places(possible)
    values = last_values(table)
    floor, ceiling = min(values), sum(values) - min(values) - max(values)
    lately = 0
    for back in range(min(table.turns[them], 2)):
        lately |= 1 << table.latest[them, back]
    low_takes = min(count(table.taken[them] & LOW_CARDS), 2)
    hidden_share = (10 - count(known)) / count(reading.unseen)

    rows = np.empty((count(cards), width), np.float32)
    for number in range(len(rows)):
        card, row = lowest(cards), rows[number]
        cards &= cards - 1
        rank, near, far = NEIGHBOURS[card, 0], NEIGHBOURS[card, 1], NEIGHBOURS[card, 2]
        value, mates = VALUES[card], count(rank & possible)
        sets = flag(mates > 1) + flag(mates > 2)
        runs = float((first >> card & 1) + (middle >> card & 1) + (last >> card & 1))
        in_meld, low = min(reading.in_meld[card], 1.0), max(5 - value, 0) / 4
        about = (
            *(hidden_share, stage, value / 10, value / 10 * stage, flag(value == 10)),
            *(flag(value > ceiling), flag(value > floor), min(abs(value - floor), 5) / 5),
            *(sets, runs, sets * stage, runs * stage, flag(value > floor) * flag(sets + runs == 0)),
            *(in_meld, np.sqrt(in_meld), min(reading.extends[card], 1.0)),
            *(flag(rank & discarded), flag(rank & declined), float(count(near & discarded))),
            *(float(count(near & declined)), float(count(far & (discarded | declined)))),
        )
        place = put(row, 0, about)
        if width == WANTING_INPUTS:
            pairs = min(_pairs_for(reading.held, card), 1.0)
            place = put(row, place, (pairs, np.sqrt(pairs), flag(pairs == 0)))
        more = (
            *(low, low * stage, low * low_takes, low * flag(declined & LOW_CARDS)),
            *(float(count(rank & known)), float(count(near & known)), float(count(far & known))),
            *(flag(rank & lately), flag(near & lately), flag(count(rank & discarded) > 1)),
            count(known) / 2,
        )
        put(row, place, more)
    return rows


@compiled
def read_opponent(table: Array, reading: Array, ours: Cards, networks: Matrices) -> None:
    explain_takes(table, reading)
    hidden, known = reading.unseen, table.known[1 - table.turn]
    answers = run(networks.holding, signs(table, reading, hidden, HOLDING_INPUTS))
    in_stock, row = len(answers) - answers[:, 0].sum(), 0
    for value in range(11):
        reading.by_value[value] = 0.0
    for card in range(52):
        held, drawn, offered = float(known >> card & 1), 0.0, 0.0
        if hidden >> card & 1:
            held, offered, row = answers[row, 0], answers[row, 1], row + 1
            drawn = (1 - held) / in_stock
        reading.held[card], reading.drawn[card], reading.offered[card] = held, drawn, offered
        reading.reach[card] = drawn + offered
        reading.by_value[VALUES[card]] += drawn
    answers = run(networks.wanting, signs(table, reading, ours, WANTING_INPUTS))
    for row in range(len(answers)):
        card = lowest(ours)
        ours &= ours - 1
        reading.wanted[card] = answers[row, 0]
        reading.two_away[card] = _pairs_for(reading.reach, card)
