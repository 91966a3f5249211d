import pytest

from games.rules.cards import NAMES
from games.rules.record import MOST_ENTRIES, RefusedEntry, replay
from games.rules.refusal import Refusal
from tests.games.rules.table import dealt, deck, played

DEAL = {"action": "deal", "dealer": 1, "deck": [NAMES[card] for card in deck()]}
TAKE = {"action": "draw_upcard", "seat": 0}
KNOCK = {"action": "knock", "seat": 0, "card": "2c"}


def test_a_record_may_stop_in_mid_hand_and_leave_out_its_rules():
    assert replay({"entries": [DEAL, TAKE]}) == played(dealt(), "take")


def test_unknown_keys_are_ignored_outside_the_rules():
    record = {"players": ["north", "south"], "entries": [DEAL, TAKE | {"at": "noon"}]}
    assert replay(record) == played(dealt(), "take")


def test_cards_in_a_record_may_be_spelt_any_way():
    spelt = DEAL | {"deck": [name.replace("T", "10").replace("c", "♣") for name in DEAL["deck"]]}
    record = {"entries": [spelt, TAKE, KNOCK | {"card": "2C"}]}
    assert replay(record) == played(dealt(), "take, knock 2c")


@pytest.mark.parametrize(
    ("record", "code"),
    [
        ([], "not_an_object"),
        ({}, "no_entries"),
        ({"entries": "deal"}, "no_entries"),
        ({"entries": [{}] * (MOST_ENTRIES + 1)}, "too_many_entries"),
        ({"entries": [], "format": 2}, "unknown_format"),
        ({"entries": [], "format": True}, "unknown_format"),
        ({"entries": [], "rules": []}, "not_an_object"),
        ({"entries": [], "rules": {"jokers": True}}, "unknown_rule"),
        ({"entries": [], "rules": {"target": 0}}, "out_of_range"),
        ({"entries": [], "rules": {"target": 501}}, "out_of_range"),
        ({"entries": [], "rules": {"target": True}}, "out_of_range"),
        ({"entries": [], "rules": {"streak_bonus": -1}}, "out_of_range"),
        ({"entries": [], "rules": {"variant": "tunk"}}, "not_a_choice"),
        ({"entries": [], "rules": {"double_spades": 1}}, "not_a_choice"),
        ({"entries": [], "fair_deal": {"scheme": 2}}, "malformed_proof"),
    ],
)
def test_a_malformed_record_is_refused(record, code):
    with pytest.raises(Refusal) as refused:
        replay(record)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        (["deal"], "not_an_object"),
        ([{"action": "shuffle"}], "not_a_choice"),
        ([TAKE], "deal_first"),
        ([DEAL | {"dealer": 2}], "not_a_choice"),
        ([DEAL | {"deck": DEAL["deck"][1:]}], "deck_size"),
        ([DEAL | {"deck": ["2s", *DEAL["deck"][1:]]}], "deck_repeats"),
        ([DEAL, TAKE | {"seat": False}], "not_a_choice"),
        ([DEAL, TAKE, KNOCK | {"card": "2x"}], "not_a_card"),
        ([DEAL, TAKE, KNOCK | {"melds": ["As 2s 3s"]}], "malformed_melds"),
        ([DEAL, TAKE, KNOCK | {"melds": [["As", "As", "2s", "3s"]]}], "card_melded_twice"),
        ([DEAL, TAKE, KNOCK | {"melds": [[]]}], "not_a_meld"),
        ([DEAL, TAKE, KNOCK | {"melds": []}], "too_much_deadwood"),
    ],
)
def test_a_bad_entry_is_named_by_its_number(entries, code):
    with pytest.raises(RefusedEntry) as refused:
        replay({"entries": entries})
    assert (refused.value.number, refused.value.code) == (len(entries) - 1, code)


def test_a_timeout_with_no_result_has_no_winner_and_is_nobodys_miss():
    ended = replay({"entries": [DEAL, TAKE, {"action": "timeout", "seat": 0, "no_result": True}]})
    assert (ended.ended_by, ended.winner, ended.attendance[0].turns_missed) == ("time", None, 0)


def test_the_format_may_be_written_as_a_decimal():
    assert replay({"format": 1.0, "entries": [DEAL]}) == dealt()
