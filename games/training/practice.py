"""The expert playing for practice, and keeping every option that it weighed."""

from typing import NamedTuple

import numpy as np

from games.bots.expert import Sequel
from games.bots.network import Networks
from games.bots.stakes import BANDS
from games.training.compiled.expert import KNOCKING_INPUTS, MOST_OPTIONS, THOUGHT, new_mind
from games.training.compiled.hands import DECISION, practise_hand
from games.training.compiled.jit import Array
from games.training.compiled.networks import matrices_of
from games.training.descent import Table
from games.training.sparring import Company, hands_at, mixed_tables, pick

ROOM, LONGEST_HAND = 20_000, 700  # in decisions


class Experience(NamedTuple):
    """Decisions, hand by hand in the order of play. Each one's options stand together."""

    playing_on: Table  # features, for each option that plays on
    knocking: Table  # features, for each knock
    knock_results: Table  # what each knock would have scored, whether it was made or not
    sequels: Table  # for each option
    decisions: Table  # how many options, which was chosen, and how many decisions the hand had left
    stakes: Table  # for each decision
    results: Table  # for each decision, how its hand ended


def practise(
    networks: Networks, company: Company, matches: int, rng: np.random.Generator
) -> list[Experience]:
    mind, theirs = (new_mind(matrices_of(networks)) for _ in range(2))
    tables, opponents = mixed_tables(matches, rng), pick(company, matches, rng)
    thoughts, decisions = np.zeros(ROOM, THOUGHT), np.zeros(ROOM, DECISION)
    batches, size = [], 0
    for place in hands_at(tables, rng):
        if size > ROOM - LONGEST_HAND:
            batches.append(_experience(thoughts[:size], decisions[:size]))
            size = 0
        journal = thoughts[size:], decisions[size:]
        size += practise_hand(tables[place], opponents[place], mind, theirs, *journal)
    return [*batches, _experience(thoughts[:size], decisions[:size])]


def _experience(thoughts: Array, decisions: Array) -> Experience:
    weighed = np.arange(MOST_OPTIONS) < thoughts["options"][:, None]
    sequels, knocks = thoughts["sequels"], thoughts["sequels"][:, 0] == Sequel.KNOCK
    columns = (
        thoughts["features"][weighed & (sequels == Sequel.PLAY_ON)],
        thoughts["features"][knocks, 0, :KNOCKING_INPUTS],
        bands_filled(decisions["knock_points"][knocks]),
        sequels[weighed],
        np.column_stack([thoughts["options"], decisions["chosen"], decisions["left"]]),
        thoughts["stakes"],
        bands_filled(decisions["points"]),
    )
    return Experience(*(column.astype(np.float32) for column in columns))


def bands_filled(points: Array) -> Array:
    """For each result, how much of each band it fills: ours, then the opponent's."""
    low, high = np.array(BANDS).T
    return np.hstack(
        [((sign * points[:, None] - low) / (high - low)).clip(0, 1) for sign in (1, -1)]
    )
