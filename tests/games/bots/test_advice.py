from games.bots.advice import Reason, advise
from games.bots.mistakes import Opponent
from games.models import ClubPlayer
from games.play.club_players import play_due_turns
from games.play.hints import hint_for
from games.rules.cards import NAMES
from games.rules.entries import Action
from games.rules.view import legal_moves, seat_view
from tests.games.rules.table import READY, dealt, draw_and_discard, played, with_points
from tests.harness.matches import fresh, new_match, play

DRAWING = "As 2s 3s 4h 5h 6h Qd Qc 8c 7d"
HIGH = "Ks Qd Jd Jh Th Td Qc"


def advice_on(position):
    advice = advise(seat_view(position, position.turn), Opponent.REGULAR)
    return advice.move.action, None if advice.card is None else NAMES[advice.card], advice.reason


def test_it_takes_an_upcard_that_melds_and_leaves_a_stray_king():
    assert advice_on(dealt(DRAWING, upcard="7h")) == (Action.DRAW_UPCARD, "7h", Reason.UPCARD_MELDS)
    assert advice_on(dealt(DRAWING, upcard="Ks")) == (Action.PASS, "Ks", Reason.UPCARD_TOO_WEAK)


def test_after_two_passes_there_is_only_the_stock():
    position = played(dealt(DRAWING, upcard="7h"), "pass, pass")
    assert advice_on(position) == (Action.DRAW_STOCK, "7h", Reason.STOCK_ONLY)


def test_it_keeps_a_high_pair_with_live_outs_and_throws_a_lower_stray():
    position = played(dealt("As 2s 3s 4h 5h 6h Td Jd 8c 6c", upcard="7h"), "take")
    action, card, reason = advice_on(position)
    assert (action, reason) == (Action.DISCARD, Reason.KEEPS_CHANCES)
    assert card in ("8c", "6c")


def test_of_two_strays_it_throws_the_one_that_the_opponent_has_shown_no_use_for():
    def discard_after_they_take(upcard):
        theirs = "Kh Kc Th Ts 8s Qc 5d 4c 2d Ad"
        position = dealt("As 2s 3s 4h 5h 6h Ks Tc 7c 7d", theirs, upcard, stock="6d")
        return advice_on(played(position, "pass, take, discard 8s, draw"))[1]

    assert (discard_after_they_take("Kd"), discard_after_they_take("Td")) == ("Tc", "Ks")


def test_it_knocks_on_the_first_turn_when_gin_is_far():
    position = played(dealt("As 2s 3s 4s 9s 9d 9c 9h 2c 6h", stock="Qd"), "pass, pass, draw")
    assert advice_on(position) == (Action.KNOCK, "Qd", Reason.KNOCK_NOW)


def test_it_plays_on_for_gin_unless_a_knock_would_win_the_match():
    hand = "3s 4s 5s 4h 5h 6h 9s 9d 9c 2c"
    position = played(draw_and_discard(played(dealt(hand, stock=HIGH), "pass, pass"), 6), "draw")
    assert advice_on(position)[::2] == (Action.DISCARD, Reason.HOLD_OUT)
    assert advice_on(with_points(position, 99, 99))[::2] == (Action.KNOCK, Reason.KNOCK_NOW)


def test_on_the_last_turn_it_knocks_only_if_a_small_win_is_worth_the_risk():
    def last_turn(loose, **rules):
        position = played(dealt(READY.replace("2c", loose), **rules), "pass, pass")
        return advice_on(played(draw_and_discard(position, 28), "draw"))[::2]

    assert last_turn("Ac", target=1) == (Action.KNOCK, Reason.LAST_CHANCE)
    assert last_turn("8c") == (Action.DISCARD, Reason.VOID_IS_SAFER)


def test_gin_and_big_gin_are_named():
    assert advice_on(played(dealt(upcard="4s"), "take")) == (Action.KNOCK, "2c", Reason.GIN)
    position = played(dealt(READY.replace("2c", "4s"), upcard="7h", big_gin_bonus=31), "take")
    assert advice_on(position) == (Action.KNOCK, None, Reason.BIG_GIN)


def test_among_several_hands_a_hint_and_a_club_player_play_the_next_one(north):
    match = new_match(north, ClubPlayer.EXPERT, hands_at_once=3)
    hinted = set()
    while match.turn == 0:
        move, _sentence = hint_for(match, north)
        assert move in legal_moves(match.view(0))
        hinted.add(match.view(0).number)
        match = play(match, f"{move.action} {'' if move.card is None else NAMES[move.card]}")
    play_due_turns()
    assert hinted == {1, 3}
    assert {view.turn for view in fresh(match).open_views(0)} == {0}
