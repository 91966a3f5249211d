"""One play's cost, grade and reason, and the accuracy of many."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp

from games.coach.judging.costs import Comparison
from games.coach.judging.reasons import Finding, find_fault
from games.rules.cards import Card, Cards
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView

ACCURACY_SCALE = 2.0  # the cost, in points, that leaves a play 37% of its marks


class Grade(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_COSTS = {Grade.BLUNDER: 6.0, Grade.MISTAKE: 3.0, Grade.INACCURACY: 1.5, Grade.GOOD: 0.0}


@dataclass(frozen=True, slots=True)
class Assessment:
    held: Cards
    upcard: Card | None  # before a draw
    played: Move
    cost: float
    better: Move | None = None  # only where the expert prefers another play
    finding: Finding | None = None

    @property
    def grade(self) -> Grade:
        return next(grade for grade, least in LEAST_COSTS.items() if self.cost >= least)

    @property
    def is_good(self) -> bool:
        return self.grade is Grade.GOOD


def is_a_choice(view: SeatView, move: Move) -> bool:
    """Whether the player chose this play among several."""
    ends_the_match = move.action in (Action.RESIGN, Action.TIMEOUT)
    return not (ends_the_match or move.by_clock or view.phase is Phase.STOCK)


def judge(view: SeatView, move: Move) -> Assessment:
    """The assessment of a legal play. It depends on nothing that the seat could not see."""
    comparison = Comparison(view, move)
    played, better = comparison.played, comparison.better
    upcard = None if view.phase is Phase.DISCARD else view.upcard
    assessment = Assessment(view.held, upcard, replace(move, melds=None), round(comparison.cost, 1))
    if not assessment.cost and played.option.worth >= better.option.worth:
        return assessment
    return replace(assessment, better=better.move, finding=find_fault(comparison))


def marks(costs: Iterable[float]) -> float:
    """Each play earns up to 100. Accuracy is their mean, so one blunder cannot outweigh a hand."""
    return sum(100 * exp(-cost / ACCURACY_SCALE) for cost in costs)
