import pytest

from games.rules import showdown as rule
from games.rules.cards import parse_cards
from games.rules.melds import best_melds
from games.rules.showdown import Result

EIGHT = "5h 6h 7h 2s 2d 2c Js Qs Ks 8c"


def showdown(knocker, defender):
    hand = parse_cards(knocker)
    return rule.showdown(hand, best_melds(hand), parse_cards(defender))


def test_a_knock_scores_the_difference_after_layoffs():
    result = showdown(EIGHT, "Td Jd Qd 9s 9d 9c 4h 2h 5c 7d")
    assert result.defender.laid_off == parse_cards("4h 2h")
    assert (result.result, result.points) == (Result.KNOCK, 4)


def test_an_undercut_scores_the_difference_and_25():
    result = showdown(EIGHT, "Td Jd Qd 9s 9d 9c 8h 2h 3c 4d")
    assert (result.result, result.points) == (Result.UNDERCUT, 26)


def test_a_tie_goes_to_the_defender():
    result = showdown("7s 7c 7d 4h 5h 6h Js Qs Ks 2c", "7h 8h 9c 9d 9s Tc Td Th Ac Ad")
    assert (result.result, result.points) == (Result.UNDERCUT, 25)


def test_nothing_is_laid_off_on_gin():
    result = showdown("4h 5h 6h 7h 2s 2d 2c Js Qs Ks", "Td Jd Qd 9s 9d 9c 8h 2h 3c 4d")
    assert result.defender.laid_off == 0
    assert (result.result, result.points) == (Result.GIN, 17 + 25)


def test_gin_is_not_undercut_by_a_defender_with_no_deadwood():
    result = showdown("4h 5h 6h 7h 2s 2d 2c Js Qs Ks", "Td Jd Qd Kd 9s 9d 9c 3c 4c 5c")
    assert (result.result, result.points) == (Result.GIN, 25)


@pytest.mark.parametrize(
    ("chain", "others"), [("8h 9h", "Ad Kc"), ("4h 3h", "Ad Kc"), ("4h 8h 9h", "Ad")]
)
def test_layoffs_chain_at_either_end_of_a_run(chain, others):
    result = showdown(EIGHT, f"Td Jd Qd 4c 5c 6c {chain} {others}")
    assert result.defender.laid_off == parse_cards(chain)


def test_three_cards_that_continue_a_run_leave_no_deadwood():
    assert showdown(EIGHT, "Td Jd Qd 4c 5c 6c 8h 9h Th Ad").defender.deadwood == 1


def test_a_chain_does_not_jump_a_gap():
    assert showdown(EIGHT, "Td Jd Qd 4c 5c 6c 9h Th Ad Kc").defender.laid_off == 0


def test_nothing_is_laid_off_on_the_knockers_deadwood():
    result = showdown("5h 6h 7h 8h 9s Ts Js Qs 2s 2d", "Td Jd Qd 4c 5c 6c 2c 2h Ad Kc")
    assert result.defender.laid_off == 0


def test_a_card_that_fits_a_set_and_a_run_goes_where_it_opens_a_chain():
    result = showdown("5h 6h 7h 8s 8d 8c Js Qs Ks 2c", "Td Jd Qd 4c 5c 6c 8h 9h Ad Kc")
    assert result.defender.laid_off == parse_cards("8h 9h")


def test_the_defender_keeps_a_meld_that_is_worth_more_than_a_layoff():
    result = showdown("5h 6h 7h 2s 2d 2c Js Qs Ks 3c", "8h 8s 8d Td Jd Qd 4c 5c 6c 9h")
    assert (result.defender.laid_off, result.defender.deadwood) == (0, 9)


def test_the_defender_gives_up_a_meld_that_is_worth_less_than_its_layoffs():
    result = showdown("5h 6h 7h 5s 6s 7s Jc Qc Kc 2c", "8h 8s 8d 9h 9s Td Jd Qd Ad Ac")
    assert result.defender.laid_off == parse_cards("8h 9h 8s 9s")
    assert result.defender.deadwood == 10
