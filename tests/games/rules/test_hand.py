import pytest

from games.rules.cards import NAMES, parse_card, parse_cards
from games.rules.entries import Action, Move
from games.rules.position import apply
from games.rules.showdown import Result
from tests.games.rules.table import RAGGED, READY, dealt, draw_and_discard, played, refusal


def test_the_deal_gives_ten_cards_each_then_the_upcard_then_the_stock():
    hand = dealt(upcard="Kd", stock="8c").hand
    assert hand.held == (parse_cards(READY), parse_cards(RAGGED))
    assert (NAMES[hand.pile[-1]], NAMES[hand.stock[0]], len(hand.stock)) == ("Kd", "8c", 31)


def test_the_upcard_is_offered_to_the_non_dealer_and_then_to_the_dealer():
    assert dealt().turn == 0
    assert played(dealt(), "pass").turn == 1
    assert played(dealt(), "pass, take, discard Qs").turn == 0


@pytest.mark.parametrize(
    ("plays", "code"),
    [
        ("draw", "offer_first"),
        ("pass, draw", "offer_first"),
        ("discard 2c", "offer_first"),
        ("pass, pass, take", "stock_only"),
        ("pass, pass, pass", "cannot_pass"),
        ("take, discard 2c, pass", "cannot_pass"),
        ("take, discard 2c, discard Kh", "draw_first"),
        ("take, draw", "discard_owed"),
        ("take, discard", "card_missing"),
        ("take, discard Kh", "card_not_held"),
        ("take, discard Kd", "card_just_taken"),
        ("take, knock Kd", "card_just_taken"),
        ("take, knock", "big_gin_off"),
    ],
)
def test_a_turn_is_one_draw_and_then_one_discard(plays, code):
    assert refusal(dealt(upcard="Kd"), plays) == code


def test_nobody_plays_out_of_turn():
    assert refusal(dealt(), "take", seat=1) == "not_your_turn"


def test_a_card_from_the_stock_may_be_discarded_at_once():
    assert played(dealt(stock="8c"), "pass, pass, draw, discard 8c").turn == 1


def test_a_taken_card_may_be_discarded_a_turn_later():
    position = played(dealt(stock="8c"), "take, discard 2c, draw, discard 8c, take, discard Kd")
    assert NAMES[position.hand.pile[-1]] == "Kd"


def test_a_knock_is_allowed_with_ten_and_not_with_eleven():
    position = played(dealt("As 2s 3s 4s 5h 6h 7h 8h Td Ac", upcard="9h"), "take")
    assert played(position, "knock Ac").hand.showdown.knocker.deadwood == 10
    assert refusal(position, "knock 9h") == "card_just_taken"
    assert refusal(position, "knock As") == "too_much_deadwood"


def test_nobody_has_to_knock_even_with_gin():
    assert played(dealt(upcard="4s"), "take, discard 2c").turn == 1


def test_the_knocking_discard_stays_apart_from_the_pile():
    hand = played(dealt(), "take, knock 2c").hand
    assert (hand.knock_card, hand.pile) == (parse_card("2c"), ())


def test_the_knocker_may_name_other_melds_within_the_limit():
    position = played(dealt(upcard="4s"), "take, knock 2c: As 2s 3s / 4h 5h 6h / 9s 9d 9c")
    assert (position.hand.showdown.result, position.hand.showdown.points) == (Result.KNOCK, 68)


@pytest.mark.parametrize(
    ("melds", "code"),
    [
        ("As 2s 3s 4s / 4h 5h 6h", "too_much_deadwood"),
        ("As 2s 4s", "not_a_meld"),
        ("9s 9d", "not_a_meld"),
        ("9s 9d 9h", "meld_not_held"),
        ("As 2s 3s / 2s 3s 4s", "card_melded_twice"),
    ],
)
def test_named_melds_are_checked(melds, code):
    assert refusal(dealt(upcard="4s"), f"take, knock 2c: {melds}") == code


def test_a_discard_that_leaves_two_cards_in_the_stock_voids_the_hand():
    position = draw_and_discard(played(dealt(), "pass, pass"), turns=28)
    assert (len(position.hand.stock), position.sheet.lines) == (3, ())
    [line] = draw_and_discard(position, turns=1).sheet.lines
    assert (line.result, line.winner, line.points) == (Result.VOID, None, 0)


def test_the_last_draw_may_still_end_in_a_knock():
    position = played(draw_and_discard(played(dealt(), "pass, pass"), turns=28), "draw")
    position = apply(position, Move(Action.KNOCK, 0, position.hand.drawn))
    assert position.sheet.lines[0].result is Result.KNOCK


def keep_taking(position, turns):
    for _ in range(turns):
        held = position.hand.held[position.turn]
        position = played(position, f"take, discard {NAMES[held.bit_length() - 1]}")
    return position


def test_the_twentieth_turn_without_the_stock_voids_the_hand():
    position = keep_taking(dealt(), turns=19)
    assert position.sheet.lines == ()
    assert keep_taking(position, turns=1).sheet.lines[0].result is Result.VOID


def test_a_draw_from_the_stock_starts_that_count_again():
    position = draw_and_discard(keep_taking(dealt(), turns=19), turns=1)
    assert keep_taking(position, turns=19).sheet.lines == ()
