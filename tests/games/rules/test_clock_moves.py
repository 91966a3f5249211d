from games.rules.cards import NAMES
from games.rules.entries import Action
from games.rules.position import Ending, apply
from games.rules.view import clock_move, seat_view
from tests.games.rules.table import dealt, played, refusal


def missed(position):
    """The position once the clock has finished the turn."""
    seat = position.turn
    while position.turn == seat:
        position = apply(position, clock_move(seat_view(position, seat)))
    return position


def test_the_clock_passes_on_an_offer():
    assert missed(dealt(upcard="4s")).hand.steps[-1].action is Action.PASS


def test_the_clock_draws_from_the_stock_and_discards_that_card_even_if_it_makes_gin():
    before = played(dealt(stock="4s"), "pass, pass")
    after = missed(before)
    assert (after.hand.held, NAMES[after.hand.pile[-1]]) == (before.hand.held, "4s")


def test_the_clock_discards_the_card_that_the_player_drew():
    hand = missed(played(dealt(stock="4s"), "pass, pass, draw")).hand
    assert (NAMES[hand.pile[-1]], len(hand.stock)) == ("4s", 30)


def test_after_a_take_the_clock_leaves_the_least_deadwood_and_never_knocks():
    for upcard in ("4s", "Kd"):
        hand = missed(played(dealt(upcard=upcard), "take")).hand
        assert (NAMES[hand.pile[-1]], hand.showdown) == ("2c", None)


def test_a_miss_is_remembered_until_the_player_finishes_a_turn():
    position = played(missed(dealt(stock="8c")), "pass, draw")
    assert position.attendance[0].missed_last
    record = played(position, "discard 8c").attendance[0]
    assert (record.missed_last, record.turns_missed, record.turns_made) == (False, 1, 1)


def test_a_timeout_before_a_first_play_leaves_no_winner():
    for plays in ("timeout", "pass, timeout"):
        position = played(dealt(), plays)
        assert (position.ended_by, position.winner) == (Ending.TIME, None)


def test_a_timeout_after_any_play_loses_and_a_pass_is_a_play():
    assert played(dealt(), "pass, pass, timeout").winner == 1
    assert played(dealt(), "take, timeout").winner == 1


def test_only_the_player_on_turn_can_run_out_of_time():
    assert refusal(dealt(), "timeout", seat=1) == "not_your_turn"
