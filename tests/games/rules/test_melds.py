import pytest

from games.rules.cards import NAMES, parse_card, parse_cards
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.melds import best_melds


def deadwood(hand):
    return least_deadwood(parse_cards(hand))


def melds(hand):
    return set(best_melds(parse_cards(hand)))


@pytest.mark.parametrize("meld", ["7s 7h 7d", "7s 7h 7d 7c", "As 2s 3s", "9c Tc Jc Qc Kc"])
def test_sets_and_runs_leave_no_deadwood(meld):
    assert deadwood(meld) == 0


def test_the_ace_is_low_only():
    assert deadwood("Qs Ks As") == 21


def test_a_run_keeps_to_one_suit():
    assert deadwood("Qs Ks Ah") == 21
    assert deadwood("Ks Ah 2h") == 13


def test_a_card_belongs_to_one_meld_at_most():
    assert deadwood("7s 7d 7h 8h 9h") == 14


def test_a_set_of_four_lends_a_card_to_a_run():
    assert deadwood("7s 7d 7c 7h 8h 9h") == 0


def test_among_equals_the_melds_that_offer_the_fewest_layoffs_are_shown():
    assert melds("7s 7d 7c 7h 8h 9h Th") == {parse_cards("7s 7d 7c 7h"), parse_cards("8h 9h Th")}
    # The set leaves 7c open; the run, of the same deadwood, would leave 5h and 9h.
    assert melds("7s 7d 7h 6h 8h") == {parse_cards("7s 7d 7h")}


def test_the_best_discard_is_the_highest_loose_card_that_may_go():
    hand = parse_cards("As 2s 3s 4h 5h 6h 9s 9d 9c Td Kd")
    assert NAMES[best_discard(hand)] == "Kd"
    assert NAMES[best_discard(hand, locked=parse_card("Kd"))] == "Td"
