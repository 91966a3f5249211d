"""What a learner is told of a knock, and that the hints tell the same."""

from dataclasses import replace
from itertools import product
from unittest import mock

import pytest

from games.bots.advice import Reason, advise
from games.bots.calibration import SCALES
from games.bots.mistakes import Kind, Opponent, Stage, stage_of
from games.bots.plans import Plan
from games.coach.judging.assessments import Grade, judge, stand_by_the_plan
from games.coach.judging.reasons import Fault
from games.coach.models import Review, write_assessment
from games.coach.practice import Puzzle
from games.coach.wording import word_reason
from games.play.hints import put_in_words, word_plan
from games.rules.entries import Action
from games.rules.view import seat_view
from tests.games.coach.judging.test_assessments import assessment
from tests.games.rules.table import dealt, draw_and_discard, played, with_points


def able_to_knock(turn, hand="3s 4s 5s 4h 5h 6h 9s 9d 9c 2c"):
    """With the queen of clubs just drawn."""
    stock = " ".join([*("Ks", "Qd", "Jd", "Jh", "Th", "Td")[: 2 * turn - 2], "Qc"])
    position = played(dealt(hand, stock=stock), "pass, pass")
    return played(draw_and_discard(position, 2 * turn - 2), "draw")


def test_a_knock_that_gives_up_a_plan_is_told_the_plan_and_is_no_blunder():
    knock = assessment(able_to_knock(4), "knock", "Qc")
    plan, reason = knock.finding.plan, word_reason(knock)
    assert (knock.cost > 6, knock.grade) == (True, Grade.INACCURACY)
    assert "Discard Q♣ and hold out for gin" in reason
    assert "Cards that make gin: 2♠, 3♥, 6♠, 7♥, 9♥." in reason
    assert plan.gin[0] > 30 > plan.risk[1]
    assert all(f" {low}%" in reason for low, _high in (plan.gin, plan.undercutting, plan.risk))


def test_a_plan_is_named_for_its_likelier_end():
    def words(gin, undercutting):
        return word_plan(Plan(0, False, (gin, gin), (undercutting, undercutting), (5, 5)), 0)

    assert "hold out for gin" in words(gin=50, undercutting=30)
    assert "play for an undercut" in words(gin=1, undercutting=70)


def test_a_try_that_costs_less_than_a_sound_knock_is_graded_no_worse():
    position = able_to_knock(4)
    knock = assessment(position, "knock", "Qc")
    tries = []
    for cost in (100, 2):
        review = Review(plays=[write_assessment(1, replace(knock, cost=cost))])
        puzzle = Puzzle(review, 1, seat_view(position, 0), Opponent.REGULAR)
        tries.append(puzzle.judge(assessment(position, "discard", "5h").played).grade)
    assert tries == [Grade.INACCURACY, Grade.BLUNDER]


@pytest.mark.parametrize("opponent", [Opponent.EXPERT, Opponent.PERSON])
def test_a_knock_in_the_first_three_turns_is_not_marked_against_a_strong_player(opponent):
    for turn in (1, 2, 3):
        assert assessment(able_to_knock(turn), "knock", "Qc", against=opponent).is_good


def test_a_hint_gives_the_plan_just_where_the_coach_would_mark_the_knock():
    reasons = set()
    for turn, opponent in product((1, 3, 4), Opponent):
        position = able_to_knock(turn)
        hint = advise(seat_view(position, 0), opponent)
        knock = assessment(position, "knock", "Qc", against=opponent)
        assert (hint.reason is Reason.HOLD_OUT) != knock.is_good
        assert knock.is_good or put_in_words(hint) in word_reason(knock)
        reasons.add(hint.reason)
    assert {Reason.HOLD_OUT, Reason.CLOSE_CALL} <= reasons


def test_whoever_keeps_to_the_plan_is_praised_and_not_marked_for_it_later():
    waited = assessment(able_to_knock(4), "discard", "Qc")
    assert waited.credit.kind is Kind.KNOCKING_EARLY
    early = able_to_knock(1, "As 2s 3s 4s 9s 9d 9c 9h 3c 6h")
    with mock.patch.dict(SCALES["regular"], knock=(1, 1, 1)):
        declined = assessment(early, "discard", "Qc")
    assert (declined.finding.fault, declined.is_good) == (Fault.MISSED_A_KNOCK, False)
    judged = stand_by_the_plan({1: declined, 2: waited, 3: declined})
    assert [one.is_good for one in judged.values()] == [False, True, True]


def test_a_broken_meld_is_called_that_though_a_knock_was_open():
    position = with_points(able_to_knock(4), 99, 99)
    broke = assessment(position, "discard", "5h")
    assert (broke.better.action, broke.finding.fault) == (Action.KNOCK, Fault.BROKE_A_MELD)


@pytest.mark.parametrize(
    ("scale", "said"), [(None, "cannot show that it matters"), (0, "A close call")]
)
def test_a_cell_that_does_not_hold_marks_nothing(scale, said):
    with mock.patch.dict(SCALES["regular"], melds=(1, scale, 1)):
        assert not assessment(able_to_knock(3), "discard", "5h").is_good
        broke = assessment(able_to_knock(4), "discard", "5h")
    assert (broke.cost, broke.is_good, broke.is_right) == (0, True, scale == 0)
    assert said in word_reason(broke)


def test_a_cost_is_the_forecasts_at_the_scale_of_its_cell():
    view = seat_view(able_to_knock(4), 0)
    move = assessment(able_to_knock(4), "discard", "5h").played
    assert stage_of(view) is Stage.MIDDLE
    costs = []
    for scale in (1, 0.5):
        with mock.patch.dict(SCALES["person"], melds=(None, scale, None)):
            costs.append(judge(view, move).cost)
    assert costs[0] == pytest.approx(2 * costs[1], abs=0.2)
    assert costs[1] > 3
