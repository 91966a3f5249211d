"""The opponents and rules that the expert trains on. OpenSpiel's bot is not among them."""

import random
from functools import partial

from games.bots import regular
from games.bots.levels import Level, choose
from games.rules.entries import Move
from games.rules.variants import Rules, Variant
from games.rules.view import SeatView
from tests.benchmarks.arena.matches import Player
from tests.benchmarks.arena.patient import patient


def cautious(view: SeatView, rng: random.Random) -> Move:
    """The regular, but it knocks with less and less as the stock runs down."""
    return regular.play(view, min(view.stock // 4, view.knock_limit))


OPPONENTS: dict[Player, int] = {
    partial(choose, Level.REGULAR): 10,
    patient: 6,
    cautious: 2,
    partial(choose, Level.NOVICE): 2,
}
# By the match. One to a single point is short, so it takes many to give a share of the hands.
RULES = {Rules(): 10, Rules(target=1): 16, Rules(variant=Variant.OKLAHOMA): 2}


def pick_match(seed: str) -> tuple[Player, Rules]:
    rng = random.Random(seed)
    [opponent] = rng.choices(list(OPPONENTS), list(OPPONENTS.values()))
    [rules] = rng.choices(list(RULES), list(RULES.values()))
    return opponent, rules
