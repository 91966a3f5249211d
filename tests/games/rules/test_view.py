from games.rules.cards import parse_cards
from games.rules.view import legal_moves, seat_view
from tests.games.rules.table import RAGGED, dealt, played


def test_a_view_is_the_same_whatever_the_opponent_holds_or_draws():
    plays = "pass, pass, draw, discard 8c, draw"
    one = played(dealt(second=RAGGED, stock="8c 7d"), plays)
    other = played(dealt(second="Th Jh Qh Ts Js Qs 5c 6c 7c Ad", stock="8c 8d"), plays)
    assert seat_view(one, 0) == seat_view(other, 0)
    assert seat_view(one, 1) != seat_view(other, 1)


def test_a_taken_card_is_known_until_it_is_discarded():
    position = played(dealt(upcard="Kd", stock="8c"), "take, discard 2c")
    assert seat_view(position, 1).known == parse_cards("Kd")
    assert seat_view(position, 0).known == 0
    assert seat_view(played(position, "draw, discard 8c, take, discard Kd"), 1).known == (
        parse_cards("8c")
    )


def test_the_unseen_cards_are_the_stock_and_the_opponents_secret_ones():
    position = played(dealt(upcard="Kd"), "take, discard 2c")
    assert seat_view(position, 1).unseen.bit_count() == 31 + 9


def test_the_waiting_seat_has_no_legal_play():
    assert legal_moves(seat_view(dealt(), 1)) == []
