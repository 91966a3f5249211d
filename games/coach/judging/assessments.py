"""One play's cost, grade and reason, and the accuracy of many."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import exp
from typing import NamedTuple

from games.bots import regular
from games.bots.expert import Deliberation
from games.bots.mistakes import NOTABLE, Kind, Opponent, real_gap
from games.bots.weights import NETWORKS
from games.coach.judging.costs import Comparison
from games.coach.judging.reasons import Fault, Finding, find_fault
from games.rules.cards import Card, Cards
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView

ACCURACY_SCALE = 2.0  # the cost, in points, that leaves a play 37% of its marks
NOTABLE_WORTH = 0.01  # about a hundredth of the chance of the match


class Grade(StrEnum):
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_COSTS = {Grade.BLUNDER: 6.0, Grade.MISTAKE: 3.0, Grade.INACCURACY: NOTABLE, Grade.GOOD: 0.0}


class Credit(NamedTuple):
    """The mistake that a good play avoided, and what it would have cost."""

    kind: Kind
    points: float


@dataclass(frozen=True, slots=True)
class Assessment:
    held: Cards
    upcard: Card | None  # before a draw
    played: Move
    cost: float
    better: Move | None = None  # only where the expert prefers another play
    finding: Finding | None = None
    is_unproven: bool = False  # the expert dislikes it, but such a cost is not borne out
    credit: Credit | None = None
    beats_a_sound_knock: bool = False  # as a try at putting that knock right

    @property
    def is_sound_knock(self) -> bool:
        """One that is likely to win is the usual advice, whatever waiting would have added."""
        return self.finding is not None and self.finding.fault is Fault.HASTY_KNOCK

    @property
    def grade(self) -> Grade:
        grade = next(grade for grade, least in LEAST_COSTS.items() if self.cost >= least)
        is_sound = self.is_sound_knock or self.beats_a_sound_knock
        return Grade.INACCURACY if is_sound and grade is not Grade.GOOD else grade

    @property
    def is_good(self) -> bool:
        return self.grade is Grade.GOOD

    @property
    def is_right(self) -> bool:
        """About as good as the best."""
        return self.is_good and not self.is_unproven

    @property
    def is_close_call(self) -> bool:
        return self.is_right and self.better is not None


def is_a_choice(view: SeatView, move: Move) -> bool:
    """Whether the player chose this play among several."""
    ends_the_match = move.action in (Action.RESIGN, Action.TIMEOUT)
    return not (ends_the_match or move.by_clock or view.phase is Phase.STOCK)


def judge(view: SeatView, move: Move, opponent: Opponent = Opponent.PERSON) -> Assessment:
    """The assessment of a legal play. It depends on nothing that the seat could not see."""
    thought = Deliberation(view, NETWORKS)
    assessment = _assess(Comparison(thought, move), opponent)
    if assessment.is_right and (tempting := _tempting(view, move)):
        avoided = _assess(Comparison(thought, tempting), opponent)
        if avoided.finding and (points := round(avoided.cost - assessment.cost, 1)) >= NOTABLE:
            return replace(assessment, credit=Credit(avoided.finding.kind, points))
    return assessment


def _assess(comparison: Comparison, opponent: Opponent) -> Assessment:
    view, played, better = comparison.view, comparison.played, comparison.better
    upcard = None if view.phase is Phase.DISCARD else view.upcard
    assessment = Assessment(view.held, upcard, replace(played.move, melds=None), 0.0)
    worse_for_the_match = better.option.worth - played.option.worth
    if not comparison.cost and worse_for_the_match <= 0:
        return assessment
    finding = find_fault(comparison, opponent)
    cost = real_gap(comparison.cost, finding.kind if finding else None, view, opponent)
    if played.move.action is Action.KNOCK and not played.deadwood:
        cost = comparison.cost  # gin for big gin, which is a matter of arithmetic
    is_unproven = cost is None or (not comparison.cost and worse_for_the_match > NOTABLE_WORTH)
    return replace(
        assessment,
        cost=round(cost or 0.0, 1),
        better=better.move,
        finding=finding,
        is_unproven=is_unproven,
    )


def _tempting(view: SeatView, move: Move) -> Move | None:
    """The other draw, the play by rote, or a discard in place of a knock."""
    if view.phase is not Phase.DISCARD:
        return regular.draw(view, take_upcard=move.action is not Action.DRAW_UPCARD)
    if move.action is Action.KNOCK:
        return None if move.card is None else Move(Action.DISCARD, move.seat, move.card)
    return regular.play(view, view.knock_limit)


def stand_by_the_plan(assessments: dict[int, Assessment]) -> dict[int, Assessment]:
    """Whoever rightly began to hold out for gin in a hand is not marked for keeping it up."""
    judged, holds_out = {}, False
    for number, one in assessments.items():
        declined = one.finding and one.finding.fault in (Fault.MISSED_A_KNOCK, Fault.LEFT_A_KNOCK)
        judged[number] = replace(one, cost=0.0, is_unproven=True) if holds_out and declined else one
        holds_out |= one.credit is not None and one.credit.kind is Kind.KNOCKING_EARLY
    return judged


def marks(costs: Iterable[float]) -> float:
    """Each play earns up to 100. Accuracy is their mean, so one blunder cannot outweigh a hand."""
    return sum(100 * exp(-cost / ACCURACY_SCALE) for cost in costs)
