"""A regular that has taken the coach's plans to heart, and nothing else."""

import random

from games.bots import regular
from games.bots.mistakes import Opponent
from games.coach.judging.assessments import judge
from games.rules.entries import Action, Move
from games.rules.view import SeatView


class Follower:
    """Where its knock would be marked with a plan, it does as the words say.

    They name one discard, and then to keep cutting deadwood and knock only with gin. It remembers
    one plan, so it plays one hand at a time.
    """

    def __init__(self, opponent: Opponent) -> None:
        self.opponent = opponent
        self.told: SeatView | None = None  # where it was last given the plan

    def __call__(self, view: SeatView, rng: random.Random) -> Move:
        told = self.told
        if told and (told.sheet, told.steps) == (view.sheet, view.steps[: len(told.steps)]):
            return regular.play(view, 0)
        move = regular.play(view, view.knock_limit)
        if move.action is Action.KNOCK:
            verdict = judge(view, move, self.opponent)
            if not verdict.is_good and verdict.finding.plan:
                self.told = view
                return verdict.better
        return move
