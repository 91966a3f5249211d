import random

import pytest

from games.coach.judging import assessments
from games.rules.cards import parse_card
from games.rules.entries import Action, Move
from tests.benchmarks.arena import coach
from tests.benchmarks.arena.contest import player_named
from tests.games.rules.table import dealt, played


@pytest.mark.parametrize(("factor", "holds"), [(1, True), (10, False)])
def test_the_arena_refuses_costs_that_are_not_borne_out(monkeypatch, factor, holds):
    losses = {}

    def judge(view, move):
        assessment = assessments.judge(view, move)
        losses[assessment.better, move] = assessment.cost / factor
        return assessment

    monkeypatch.setattr(coach, "judge", judge)
    monkeypatch.setattr(coach, "PUPILS", ["random"])
    monkeypatch.setattr(coach, "loss_of", lambda choice, better, *_: losses[better, choice.move])
    assert coach.prove_costs(30, 1, "test")[1] == holds


def test_a_thrown_away_gin_loses_points_when_played_out():
    position = played(dealt(upcard="4s"), "take")
    gin, waste = Move(Action.KNOCK, 0, parse_card("2c")), Move(Action.DISCARD, 0, parse_card("5h"))
    choice = coach.Choice(position, waste, player_named("regular"))
    assert coach.loss_of(choice, gin, 3, random.Random(0)) > 10
    assert coach.loss_of(choice, waste, 1, random.Random(0)) == 0
