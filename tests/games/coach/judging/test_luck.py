import random
from statistics import fmean

import pytest

from games.bots.forecast import Forecaster
from games.bots.weights import NETWORKS
from games.coach.judging.luck import luck_of_deal, luck_of_draw
from games.rules.cards import cards_in, parse_card
from games.rules.position import apply, start
from games.rules.variants import Rules
from games.rules.view import seat_view
from games.training.matches import random_deal
from tests.games.rules.table import dealt, played


def test_an_average_deal_is_no_luck_and_a_ready_hand_is_much():
    rng = random.Random(0)
    deals = [apply(start(Rules()), random_deal(number % 2, rng)) for number in range(300)]
    assert fmean(luck_of_deal(seat_view(deal, 0)) for deal in deals) == pytest.approx(0, abs=1)
    assert luck_of_deal(seat_view(dealt(), 0)) > 10


def test_the_card_for_gin_is_lucky_and_all_draws_together_are_not():
    view = seat_view(played(dealt(), "pass, pass"), 0)
    luck = {card: luck_of_draw(view, card) for card in cards_in(view.unseen)}
    assert luck[parse_card("4s")] > 10
    assert luck[parse_card("Qd")] < 0
    chances = Forecaster(view, NETWORKS, view.held).reading.drawn
    assert sum(chances[card] * points for card, points in luck.items()) == pytest.approx(
        0, abs=1e-6
    )
