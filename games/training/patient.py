"""The patient baseline: the regular, but after its third turn it knocks only with gin."""

import random

from games.bots import regular
from games.rules.entries import Action, Move
from games.rules.view import SeatView

EAGER_TURNS = 3


def patient(view: SeatView, rng: random.Random) -> Move:
    turns = sum(step.seat == view.seat and step.action is Action.DISCARD for step in view.steps)
    return regular.play(view, view.knock_limit if turns < EAGER_TURNS else 0)
