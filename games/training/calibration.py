"""Makes `games/bots/calibration.py`: what each cell's costs are worth, and the odds of a plan."""

from itertools import product
from typing import NamedTuple

import numpy as np

from games.bots.mistakes import NOTABLE, Kind, Opponent, Stage
from games.bots.network import Network, Networks
from games.bots.plans import signs_of
from games.bots.stakes import expected_points
from games.training.compiled import expert
from games.training.compiled.jit import Array
from games.training.compiled.masks import NO_CARD
from games.training.compiled.networks import matrices_of
from games.training.compiled.players import Style
from games.training.compiled.table import deal, new_tables
from games.training.descent import Trainee
from games.training.sparring import seeded
from games.training.survey import Cells, best_scale, marked, survey

CLUB_PLAYERS = (Opponent.NOVICE, Opponent.REGULAR, Opponent.EXPERT)
MATCHES, DEALS = 12_000, 20_000
PLAN_UNITS = 6


class Calibration(NamedTuple):
    scales: dict[str, dict[str, tuple[float | None, ...]]]
    plan_odds: Network
    average_deal: float


def scale_for(samples: list[Array]) -> float | None:
    """One that holds for each sample, or 0 if each is a close call, or else None."""
    scale = round(float(np.prod([*map(best_scale, samples)]) ** (1 / len(samples))), 2)
    claims = [marked(mistakes, scale) for mistakes in samples]
    if all(claim.has_enough_plays and claim.holds_firmly for claim in claims):
        return scale
    wholes = [marked(mistakes, 1) for mistakes in samples]
    return 0.0 if all(whole.loss + whole.margin < NOTABLE for whole in wholes) else None


def fit_plan_odds(cells: dict[Opponent, Cells], rng: np.random.Generator) -> Network:
    inputs, odds = [], []
    for opponent, stage in product(cells, Stage):
        knocks = cells[opponent][Kind.KNOCKING_EARLY, stage]
        signs = np.tile(np.array(signs_of(opponent), np.float32), (len(knocks), 1))
        inputs.append(np.hstack([knocks["inputs"], signs]))
        odds.append(knocks["odds"])
    trainee = Trainee.new([inputs[0].shape[1], PLAN_UNITS, odds[0].shape[1]], rng)
    trainee.fit(np.vstack(inputs), np.vstack(odds), steps=4000, rate=0.005)
    return trainee.network()


def average_deal(networks: Networks, rng: np.random.Generator) -> float:
    """Of `games.coach.judging.luck.worth_of_deal`, which is that of the dealer's pass."""
    mind, total = expert.new_mind(matrices_of(networks)), 0.0
    reading, thought = mind.readings[0], mind.thoughts[0]
    for table in new_tables(DEALS, rng):
        deal(table, 1)
        table["turn"] = table["dealer"]
        expert.deliberate(table, mind)
        expert.add_discard(table, reading, thought, NO_CARD, 0.0)
        expert.forecast(thought, thought["options"] - 1, mind.networks)
        total += expected_points(thought["forecasts"][thought["options"] - 1])
    return round(float(total) / DEALS, 1)


def calibrate(networks: Networks) -> Calibration:
    rng = seeded("calibration")
    cells = {one: survey(networks, Style[one.name], MATCHES, "calibration") for one in CLUB_PLAYERS}
    scales = {
        opponent.value: {
            kind.value: tuple(
                scale_for([cells[one][kind, stage] for one in opponent.stand_ins])
                for stage in Stage
            )
            for kind in Kind
        }
        for opponent in Opponent
    }
    return Calibration(scales, fit_plan_odds(cells, rng), average_deal(networks, rng))
