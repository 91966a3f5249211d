import runpy

import numpy as np
import pytest

from games.bots.expert import Sequel
from games.bots.weights import NETWORKS
from games.training.descent import Trainee
from games.training.practice import Experience, bands_filled
from games.training.returns import LAMBDA, examples
from games.training.weights_file import write_weights


def test_a_trained_network_gives_the_same_answers_in_plain_python():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], np.float32)
    differ = np.array([[0], [1], [1], [0]], np.float32)
    trainee = Trainee.new([2, 6, 1], np.random.default_rng(0))
    trainee.fit(corners, differ, steps=600, rate=0.05)
    answers = np.array([trainee.network()(corner) for corner in corners.tolist()])
    assert answers == pytest.approx(trainee.predict(corners), abs=1e-5)
    assert answers == pytest.approx(differ, abs=0.05)


def test_the_weights_file_reads_back_as_written(tmp_path):
    write_weights(NETWORKS, tmp_path / "weights.py")
    assert runpy.run_path(str(tmp_path / "weights.py"))["NETWORKS"] == NETWORKS


def test_a_result_fills_the_bands_of_the_side_that_scored():
    won, lost = bands_filled(np.array([21, -1])).tolist()
    assert won == [1, 1, 0.5, 0, 0, 0, 0, 0]
    assert lost == [0, 0, 0, 0, 1, 0, 0, 0]


class Echo:
    def predict(self, features):
        return features


def test_a_target_is_the_next_best_forecast_and_a_share_of_the_surprise():
    # One hand of two decisions. The second explores, with a forecast of 0.2 where 0.6 was best.
    past = Experience(
        playing_on=np.array([[0.5], [0.2]]),
        knocking=np.array([[0.6]]),
        knock_results=np.array([[1.0]]),
        sequels=np.array([Sequel.PLAY_ON, Sequel.KNOCK, Sequel.PLAY_ON]),
        decisions=np.array([[1, 0, 1], [2, 1, 0]]),
        stakes=np.ones((2, 1)),
        results=np.zeros((2, 1)),
    )
    features, targets = examples(past, Echo(), Echo())
    assert features.tolist() == [[0.5], [0.2]]
    assert targets.ravel() == pytest.approx([0.6 + LAMBDA * (0 - 0.2), 0])
