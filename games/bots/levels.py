"""The three club players."""

import random
from enum import StrEnum

from games.bots import expert, novice, regular
from games.bots.weights import NETWORKS
from games.rules.entries import Move
from games.rules.view import SeatView


class Level(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


def choose(level: Level, view: SeatView, rng: random.Random) -> Move:
    """A legal play for the seat of `view`, whose turn it must be."""
    match level:
        case Level.NOVICE:
            return novice.play(view, rng)
        case Level.REGULAR:
            return regular.play(view, view.knock_limit)
        case Level.EXPERT:
            return expert.play(view, NETWORKS)
