import numpy as np
import pytest

from games.training.calibration import scale_for
from games.training.compiled.hands import MISTAKE
from games.training.compiled.players import Style
from games.training.sparring import EAGER, STRONG
from tests.benchmarks.arena.cells import check_cell


def mistakes(*, cost, loss, plays=2000):
    found = np.zeros(plays, MISTAKE)
    found["cost"], found["loss"] = cost, loss + np.resize([-10, 10], plays)
    return found


@pytest.mark.parametrize(
    ("samples", "scale"),
    [
        ([{"cost": 8, "loss": 4}], 0.5),
        ([{"cost": 6.8, "loss": 0.6}], 0),  # a close call
        ([{"cost": 3, "loss": 3, "plays": 60}], None),
        ([{"cost": 10, "loss": 12.5}, {"cost": 10, "loss": 8}], 1),
        ([{"cost": 10, "loss": 11}, {"cost": 10, "loss": 3}], None),  # it depends on who plays
    ],
)
def test_a_cell_has_a_scale_only_if_that_is_shown_to_hold(samples, scale):
    assert scale_for([mistakes(**one) for one in samples]) == scale


@pytest.mark.parametrize(
    ("cost", "loss", "holds"), [(9, 6.1, True), (9, 5.9, False), (9, 14, False), (2, 1.1, True)]
)
def test_the_arena_refuses_costs_that_are_not_borne_out(cost, loss, holds):
    assert check_cell(mistakes(cost=cost, loss=loss), 1)[1] == holds


def test_the_player_to_measure_by_is_kept_out_of_training():
    assert Style.THRIFTY not in STRONG | EAGER
