import pytest

from games.bots.reading import Evidence, read_opponent
from games.bots.weights import NETWORKS
from games.rules.cards import parse_card
from games.rules.view import seat_view
from tests.games.rules.table import dealt, played

OURS = "As 2s 3s 4h 5h 6h 8s Jd 2c 3d"
THEIRS = "8h 8c Kh Kc Qs Js Tc 5d 4c Ad"


def reading(plays):
    view = seat_view(played(dealt(OURS, THEIRS, upcard="8d", stock="Ah Ac"), plays), 0)
    return read_opponent(Evidence(view), view.held, NETWORKS)


TOOK_AN_EIGHT = "pass, take, discard Qs"
LEFT_AN_EIGHT = "pass, pass, draw, discard Ah, draw, discard Qs"


def test_a_take_points_to_the_cards_that_meld_with_it():
    for name in ("8h", "7d", "9d"):
        card = parse_card(name)
        assert reading(TOOK_AN_EIGHT).held[card] > 1.5 * reading(LEFT_AN_EIGHT).held[card]


def test_a_take_makes_its_neighbours_dangerous_to_discard():
    eight = parse_card("8s")
    assert reading(TOOK_AN_EIGHT).wanted[eight] > 2 * reading(LEFT_AN_EIGHT).wanted[eight]


def test_a_card_that_was_seen_cannot_be_drawn():
    drawn = reading(TOOK_AN_EIGHT).drawn
    assert [drawn[parse_card(name)] for name in ("8d", "Qs", "As")] == [0, 0, 0]
    assert sum(drawn) == pytest.approx(1)


@pytest.mark.parametrize("plays", [TOOK_AN_EIGHT, LEFT_AN_EIGHT])
def test_the_opponent_is_believed_to_hold_about_ten_cards(plays):
    assert sum(reading(plays).held) == pytest.approx(10, abs=1.5)
