import pytest

from games.bots.stakes import LOSES, WINS, chance_to_win, stakes_of
from games.rules.view import seat_view
from tests.games.rules.table import dealt, with_points


def stakes(ours=0, theirs=0, **rules):
    return stakes_of(seat_view(with_points(dealt(upcard="Ks", **rules), ours, theirs), 0))


def test_the_player_who_needs_less_is_the_favourite():
    assert chance_to_win(40, 40) == 0.5
    assert 0.5 < chance_to_win(30, 40) < chance_to_win(1, 40) < chance_to_win(0, 40) == 1
    assert chance_to_win(30, 40) + chance_to_win(40, 30) == pytest.approx(1)


def test_in_a_match_to_one_point_only_winning_the_hand_counts():
    assert stakes(target=1) == [0.5, 0, 0, 0, -0.5, 0, 0, 0]


def test_points_beyond_the_target_are_worth_nothing():
    assert stakes(ours=90)[WINS + 2 : LOSES] == [0, 0]
    assert stakes(theirs=90)[LOSES + 2 :] == [0, 0]


def test_a_doubled_hand_reaches_the_target_with_half_the_points():
    assert stakes(ours=80)[WINS + 2] > 0
    assert stakes(ours=80, double_spades=True)[WINS + 2] == 0


@pytest.mark.parametrize(("ours", "theirs"), [(0, 499), (499, 0)])
def test_a_hand_still_matters_in_the_most_lopsided_match(ours, theirs):
    swings = stakes(ours, theirs, target=500)
    assert swings[WINS] > 0 > swings[LOSES]
