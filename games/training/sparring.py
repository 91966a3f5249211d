"""The matches that training and the calibration play."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from games.training.compiled.jit import Array
from games.training.compiled.players import Style
from games.training.compiled.table import deal, is_running, new_tables

# Opponents, by weight. `thrifty` is in none, so that there is a stranger to measure by.
Company: TypeAlias = dict[Style, int]

STRONG = {
    Style.EXPERT: 16,
    Style.REGULAR: 4,
    Style.COLLECTOR: 4,
    Style.PATIENT: 3,
    Style.CAUTIOUS: 1,
    Style.NOVICE: 1,
}
# Until the sheet shows an opponent's ways, it should expect an early knock, as from a person.
EAGER = {Style.REGULAR: 9, Style.COLLECTOR: 7, Style.PATIENT: 3, Style.CAUTIOUS: 1, Style.NOVICE: 1}
TARGETS = {100: 1, 1: 1}
OKLAHOMA = 0.1
# At times seat 0 gets the best of many hands, since fair deals seldom show an early knock or gin.
BEST_OF = {1: 160, 30: 20, 300: 12, 2000: 8}


def seeded(seed: str) -> np.random.Generator:
    return np.random.default_rng(list(seed.encode()))


def pick(weights: dict, size: int, rng: np.random.Generator) -> list[int]:
    shares = np.array(list(weights.values())) / sum(weights.values())
    return [int(one) for one in rng.choice(list(weights), size, p=shares)]


def mixed_tables(size: int, rng: np.random.Generator) -> Array:
    tables = new_tables(size, rng)
    tables["target"], tables["oklahoma"] = pick(TARGETS, size, rng), rng.random(size) < OKLAHOMA
    return tables


def hands_at(tables: Array, rng: np.random.Generator | None = None) -> Iterator[int]:
    """Deals hand after hand until every match has ended, and gives the place of its table.

    With `rng`, some deals are lucky for seat 0.
    """
    tries = pick(BEST_OF, 997, rng) if rng else [1]
    dealt = 0
    for place, table in enumerate(tables):
        while is_running(table):
            deal(table, tries[dealt % len(tries)])
            dealt += 1
            yield place
