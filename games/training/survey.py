"""Playing out learners' mistakes, cell by cell, to see what they really cost."""

from itertools import product
from math import inf, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np

from games.bots.mistakes import NOTABLE, Kind, Stage
from games.bots.network import Networks
from games.training.compiled.expert import new_mind
from games.training.compiled.hands import MISTAKE, survey_hand
from games.training.compiled.jit import Array
from games.training.compiled.networks import matrices_of
from games.training.compiled.players import Style
from games.training.sparring import hands_at, mixed_tables, pick, seeded

LEARNERS = {Style.NOVICE: 2, Style.REGULAR: 1, Style.THRIFTY: 1, Style.HOLDING_OUT: 2}
CELLS = tuple(product(Kind, Stage))
MATCHES_A_BATCH = 250
FACTOR, POINT = 1.5, 1.0  # a claim holds if it is within either of the loss
FEWEST_PLAYS = 50
FEWEST_EARLY_KNOCKS = 3000  # the odds of a plan are fitted on these too
PRECISION = 0.5  # a cell is surveyed until its margin is this share of what a claim may be out by

Cells: TypeAlias = dict[tuple[Kind, Stage], Array]  # the mistakes in each


class Claim(NamedTuple):
    """Means over some plays."""

    plays: int
    cost: float
    loss: float
    margin: float  # of the loss, at 95%

    @property
    def leeway(self) -> float:
        return max(POINT, self.cost - self.cost / FACTOR)

    @property
    def has_enough_plays(self) -> bool:
        return self.plays >= FEWEST_PLAYS and self.margin <= self.leeway

    @property
    def holds(self) -> bool:
        is_near = abs(self.cost - self.loss) <= POINT
        return is_near or self.cost / FACTOR <= self.loss <= self.cost * FACTOR

    @property
    def holds_firmly(self) -> bool:
        """Even if the loss is out by half its margin."""
        losses = (self.loss - self.margin / 2, self.loss + self.margin / 2)
        return all(self._replace(loss=loss).holds for loss in losses)


def marked(mistakes: Array, scale: float) -> Claim:
    """What the coach would claim of these at this scale, and what those plays lost."""
    notable = mistakes["cost"] * scale >= NOTABLE
    costs, losses = mistakes["cost"][notable] * scale, mistakes["loss"][notable]
    if len(costs) < 2:
        return Claim(len(costs), 0.0, 0.0, inf)
    margin = 1.96 * (losses - costs).std(ddof=1) / sqrt(len(costs))
    return Claim(len(costs), float(costs.mean()), float(losses.mean()), float(margin))


def best_scale(mistakes: Array) -> float:
    """The losses over the costs, of the plays that would then be marked."""
    whole = marked(mistakes, 1)
    scale = whole.loss / whole.cost if whole.cost else 0.0
    for _ in range(3):
        if (claim := marked(mistakes, scale)).has_enough_plays:
            scale *= sqrt(max(claim.loss, 0) / claim.cost)
    return round(max(scale, 0.0), 2)


def survey(networks: Networks, opponent: Style, matches: int, seed: str) -> Cells:
    """From at most so many matches."""
    rng = seeded(f"{seed} {opponent.name}")
    mind, in_hand = new_mind(matrices_of(networks)), np.zeros(64, MISTAKE)
    cells = dict.fromkeys(CELLS, in_hand[:0])
    wanted = np.ones((len(Kind), len(Stage)), bool)
    for played in range(0, matches, MATCHES_A_BATCH):
        size = min(MATCHES_A_BATCH, matches - played)
        tables, learners, found = mixed_tables(size + 2, rng), pick(LEARNERS, size, rng), []
        for place in hands_at(tables[:size], rng):
            count = survey_hand(
                tables, place, learners[place], int(opponent), mind, wanted, in_hand
            )
            found.append(in_hand[:count].tobytes())
        batch = np.frombuffer(b"".join(found), MISTAKE)
        for (row, kind), stage in product(enumerate(Kind), Stage):
            new = batch[(batch["kind"] == row) & (batch["stage"] == stage)]
            cells[kind, stage] = mistakes = np.concatenate([cells[kind, stage], new])
            claim = marked(mistakes, 1)
            is_precise = claim.has_enough_plays and claim.margin <= PRECISION * claim.leeway
            lacks_knocks = kind is Kind.KNOCKING_EARLY and claim.plays < FEWEST_EARLY_KNOCKS
            wanted[row, stage] = lacks_knocks or not is_precise
    return cells
