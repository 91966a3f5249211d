"""`games.bots.expert` and `Forecaster`. A deliberation is a record, with its options unsorted."""

from typing import NamedTuple

import numpy as np

from games.bots.expert import FEW_LOOSE_CARDS, LOW_CARD, MOST_DISCARDS_WEIGHED, Sequel
from games.bots.outs import outs_of
from games.rules.cards import Card, Cards
from games.rules.hand import LAST_STOCK, MOST_TURNS_WITHOUT_STOCK
from games.training.compiled import features
from games.training.compiled.jit import Array, compiled, record
from games.training.compiled.masks import (
    NO_CARD,
    VALUES,
    best_discard,
    count,
    least_deadwood,
    loose_in,
)
from games.training.compiled.networks import Matrices, put, run
from games.training.compiled.reading import READING, flag, read_opponent, sum_over
from games.training.compiled.table import DISCARD, KNOCK, LEAVE, OFFER, STOCK, TAKE, upcard

PLAYS_ON, KNOCKS, VOIDS = map(int, Sequel)
PLAYING_ON_INPUTS, KNOCKING_INPUTS, OUTCOMES = 78, 39, 2 * len(features.BANDS)
MOST_OPTIONS = MOST_DISCARDS_WEIGHED + 3  # with a knock, leaving the upcard, and one more to judge
THOUGHT = record(
    [
        *((name, "i8") for name in ("options", "best", "eleven")),
        *((name, "i8", MOST_OPTIONS) for name in ("moves", "sequels", "kept")),
        ("worths", "f8", MOST_OPTIONS),
        ("stakes", "f8", OUTCOMES),
        ("situation", "f8", 18),
        ("progress", "f8", 15),
        ("forecasts", "f8", (MOST_OPTIONS, OUTCOMES)),
        ("features", "f4", (MOST_OPTIONS, PLAYING_ON_INPUTS)),
    ]
)


class Mind(NamedTuple):
    """An expert's networks, and the records that it thinks in."""

    networks: Matrices
    readings: Array
    thoughts: Array


def new_mind(networks: Matrices) -> Mind:
    return Mind(networks, np.zeros(1, READING), np.zeros(1, THOUGHT))


@compiled
def is_worth_a_look(table: Array) -> bool:
    card, held = upcard(table), table.held[table.turn]
    return bool(table.phase != STOCK) and bool(
        VALUES[card] <= LOW_CARD
        or outs_of(held) >> card & 1 == 1
        or count(loose_in(held)) <= FEW_LOOSE_CARDS
        or least_deadwood(held) + VALUES[card] - 10 <= table.limit
    )


@compiled
def deliberate(table: Array, mind: Mind) -> None:
    reading, thought = mind.readings[0], mind.thoughts[0]
    drawing = table.phase != DISCARD
    barred = 1 << upcard(table) if drawing else table.locked
    thought.eleven = eleven = table.held[table.turn] | barred
    read_opponent(table, reading, eleven, mind.networks)
    features.put_stakes(table, thought.stakes)
    put(thought.situation, 0, features.situation(table, thought.stakes))
    put(thought.progress, 0, features.opponents_progress(table, reading))

    thought.options, card = 0, best_discard(eleven, barred)
    least = least_deadwood(eleven ^ 1 << card)
    if least <= table.limit:
        add_knock(table, reading, thought, card)
    if least:
        unbroken = max(least_deadwood(eleven), least)
        for _ in range(MOST_DISCARDS_WEIGHED):
            if least_deadwood(eleven ^ 1 << card) > unbroken:
                break
            add_discard(table, reading, thought, card, reading.wanted[card])
            barred |= 1 << card
            card = best_discard(eleven, barred)
        if drawing:
            add_discard(table, reading, thought, NO_CARD, 0.0)
    forecast(thought, 0, mind.networks)
    thought.best = 0
    for option in range(thought.options):
        if thought.worths[option] > thought.worths[thought.best]:
            thought.best = option


@compiled
def _add(thought: Array, move: int, sequel: int, kept: Cards) -> Array:
    option = thought.options
    thought.moves[option], thought.sequels[option], thought.kept[option] = move, sequel, kept
    thought.options += 1
    return thought.features[option]


@compiled
def _shown(table: Array, kept: Cards) -> float:
    return float(count((table.taken[table.turn] | table.in_pile) & kept) / 2)


@compiled
def add_knock(table: Array, reading: Array, thought: Array, card: Card) -> None:
    kept = thought.eleven ^ 1 << card
    row = _add(thought, KNOCK + card if table.phase == DISCARD else TAKE, KNOCKS, kept)
    deadwood, ends = least_deadwood(kept), outs_of(kept ^ loose_in(kept)) & ~kept
    layoffs = sum_over(reading.held, ends), features.points_over(reading.held, ends) / 5
    place = put(row, 0, thought.situation)
    place = put(row, place, (deadwood / 5, flag(deadwood == 0), *layoffs))
    place = put(row, place, thought.progress)
    put(row, place, (min(deadwood, 3) / 3, _shown(table, kept)))


@compiled
def add_discard(table: Array, reading: Array, thought: Array, card: Card, wanted: float) -> None:
    """`NO_CARD` stands for leaving the upcard."""
    drawing = table.phase != DISCARD
    if card == NO_CARD:
        kept = table.held[table.turn]
        row = _add(thought, LEAVE, PLAYS_ON, kept)
        given = 0.0, 0.0, flag(table.phase != OFFER or table.turn != table.dealer)
        thrown = 0.0, 0.0, 0.0, 0.0
    else:
        kept, value = thought.eleven ^ 1 << card, VALUES[card]
        void = table.stalled + drawing >= MOST_TURNS_WITHOUT_STOCK or table.stock <= LAST_STOCK
        row = _add(thought, TAKE if drawing else card, VOIDS if void else PLAYS_ON, kept)
        given = wanted * 4, max(5 - value, 0) / 4, 0.0
        thrown = value / 10, wanted * value / 2, min(reading.extends[card], 1.0), flag(value <= 2)
    outlook, risks = features.outlook(reading, kept, table.limit)
    place = put(row, 0, thought.situation)
    place = put(row, place, (*outlook, *given))
    place = put(row, place, thought.progress)
    put(row, place, (*risks, *thrown, _shown(table, kept)))


@compiled
def forecast(thought: Array, first: int, networks: Matrices) -> None:
    """Of the options from `first` on."""
    playing_on = run(networks.playing_on, thought.features[first : thought.options])
    for option in range(first, thought.options):
        bands = playing_on[option - first]
        if thought.sequels[option] == KNOCKS:
            inputs = thought.features[option][:KNOCKING_INPUTS].reshape(1, KNOCKING_INPUTS)
            bands = run(networks.knocking, inputs)[0]
        thought.worths[option] = 0.0
        for band in range(OUTCOMES):
            thought.forecasts[option, band] = bands[band] * (thought.sequels[option] != VOIDS)
            thought.worths[option] += thought.forecasts[option, band] * thought.stakes[band]


@compiled
def expert(table: Array, mind: Mind) -> int:
    if table.phase != DISCARD and not is_worth_a_look(table):
        return LEAVE
    deliberate(table, mind)
    return int(mind.thoughts[0].moves[mind.thoughts[0].best])
