"""Several hands at once, through the log, the clock, the API and the notices."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.log.audit import differences
from games.models import ClubPlayer
from games.play.club_players import play_due_turns
from games.play.expiry import expire_due_turns
from games.rules.cards import NAMES
from games.rules.record import replay, summary
from tests.harness.matches import (
    fresh,
    new_match,
    play,
    play_turn,
    resign,
    sensible_play,
    sit_down,
    stacked_deck,
)  # fmt: skip
from tests.harness.players import Api, refusal

pytestmark = pytest.mark.usefixtures("clock")

# In every opening hand the non-dealer can knock after one draw: north in 1 and 3, south in 2.
DECK = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", "6h Tc Td Th 2s 2c 2d 4s 5d 3c", "7d Kd Kc")


@pytest.fixture
def match(north, south):
    return new_match(north, south, deck=DECK, hands_at_once=3)


def miss(clock, match):
    clock.run(days=1)
    expire_due_turns()
    return fresh(match)


def test_a_client_written_for_one_hand_plays_to_the_end_and_the_record_replays(north, south):
    callers = Api(north), Api(south)
    seen = sit_down(*callers, rules={"hands_at_once": 3, "target": 15})
    path = f"matches/{seen['id']}/"
    while seen["status"] == "active":
        caller = callers[seen["turn"]]
        seen = caller.get(path).json()
        while seen["legal"]:
            [next_hand] = [
                one for one in seen["open_hands"] if one["number"] == seen["hand_number"]
            ]
            assert {**seen, "number": seen["hand_number"]}.items() >= next_hand.items()
            seen = caller.post(path + "moves/", sensible_play(seen)).json()
    record = caller.get(path + "record/").json()
    assert record["rules"]["hands_at_once"] == 3
    assert summary(replay(record)) == {key: seen[key] for key in ("winner", "hands", "games")}
    shown = caller.get(path + "hands/").json()["results"]
    assert [hand["number"] for hand in shown] == [hand["number"] for hand in seen["hands"]]
    assert seen["open_hands"] == []


def test_one_hand_is_spelt_out_in_a_match_and_in_its_record(north, south):
    match, api = resign(new_match(north, south), north), Api(north)
    assert api.get(f"matches/{match.pk}/").json()["rules"]["hands_at_once"] == 1
    assert api.get(f"matches/{match.pk}/record/").json()["rules"]["hands_at_once"] == 1


def test_a_live_match_has_one_hand(north):
    answer = Api(north).post("invitations/", {"pace": "live", "rules": {"hands_at_once": 2}})
    assert refusal(answer) == (400, "one_hand_when_live")


def test_one_deadline_covers_the_turn_and_a_deal_does_not_restart_it(clock, match):
    clock.run(hours=5)
    after = play(match, "draw_upcard", "knock 8c")
    assert (after.position.hands_dealt, after.turn, after.deadline) == (4, 0, match.deadline)
    after = play(after, "pass")
    assert (after.turn, after.deadline) == (1, timezone.now() + timedelta(days=1))


def test_the_clock_plays_every_waiting_hand_as_one_miss_and_a_second_loses(clock, match):
    match = miss(clock, play(match, *["pass"] * 5))
    assert (match.turn, match.position.attendance[0].turns_missed) == (1, 1)
    assert {hand.turn for hand in match.position.open_hands} == {1}
    match = play(
        match, "draw_stock", "discard Kc", "draw_stock", "discard Kd", "draw_stock", "discard Kc"
    )
    assert (miss(clock, match).winner, fresh(match).position.ended_by) == (1, "time")


def test_a_hand_finished_in_the_turn_keeps_the_second_miss_from_losing(clock, north, south):
    match = miss(clock, play_turn(play_turn(new_match(north, south, hands_at_once=3))))
    match = play(play_turn(match), "draw_stock")
    match = play(match, f"discard {Api(north).get(f'matches/{match.pk}/').json()['drawn']}")
    match = miss(clock, match)
    assert (match.is_running, match.position.attendance[0].turns_missed) == (True, 2)
    assert differences(match) == []


def test_a_hand_that_the_clock_leaves_void_is_replaced_and_told(clock, north, south, sent):
    match = play(new_match(north, south, hands_at_once=2), "pass")
    while not match.position.sheet.lines:
        near_the_end = min(len(hand.stock) for hand in match.position.open_hands) == 3
        if near_the_end and match.position.hand.phase == "draw":
            late = match.player_at(match.turn)
            sent()
            match = miss(clock, match)
        elif match.position.hand.phase == "offer":
            match = play(match, "pass")
        else:
            match = play(match, "draw_stock")
            match = play(match, f"discard {NAMES[match.position.hand.drawn]}")
    assert (len(match.position.open_hands), differences(match)) == (2, [])
    [told] = [mail.body for mail in sent() if mail.to == [late.email]]
    assert "Your time ran out" in told
    assert "void" in told


def test_a_club_player_plays_all_its_hands(north):
    match = play_turn(new_match(north, ClubPlayer.REGULAR, hands_at_once=5))
    play_due_turns()
    assert {hand.turn for hand in fresh(match).position.open_hands} == {0}


def test_a_turns_mail_tells_each_hand_with_the_showdown_first(match, south, sent):
    play(match, "pass", "draw_upcard", "knock 8c")
    [mail] = sent()
    assert mail.to == [south.email]
    places = [mail.body.index(f"Hand {number}. ") for number in (3, 1, 2, 4)]
    assert places == sorted(places)
    assert "3 hands wait for you." in mail.body


@pytest.mark.parametrize("hands", [1, 3])
def test_the_result_tells_the_clocks_turn_the_showdown_and_why_the_match_ended(
    clock, north, south, sent, hands
):
    deck = stacked_deck(
        "6h Tc Td Th 2s 2c 2d 4s 5d 3c", "3h 4h 5h 9s 9c 9d Js Qs Ks Ac", "7d Kd Kc"
    )
    match = play(
        new_match(north, south, deck=deck, hands_at_once=hands),
        *["pass"] * (2 * hands - hands // 2),
    )
    match = play(miss(clock, match), "draw_stock", "knock Kc")
    resign(match, south)
    [told] = [mail.body for mail in sent() if mail.to == [north.email] and "won" in mail.subject]
    places = [
        told.index(words) for words in ("Your time ran out", "south scores", "south resigned")
    ]
    assert places == sorted(places)


def test_the_story_of_a_hand_names_who_threw_each_card_and_what_was_let_go(match, north, south):
    play(match, *["pass"] * 5, "draw_stock", "discard Kd", "pass", "draw_stock", "discard 8c")
    path = f"matches/{match.pk}/"
    story = Api(south).get(path + "story/?hand=3").json()
    assert story["pile"] == [{"card": "7d", "seat": None}, {"card": "8c", "seat": 0}]
    assert story["let_go"] == ["7d"]
    assert [one.get("card") for one in story["plays"]] == [None, None, None, "8c"]
    assert Api(north).get(path + "story/?hand=3").json()["plays"][2]["card"] == "Kd"
    assert Api(south).get(path + "moves/?hand=3").json()["results"][1:] == story["plays"]
    assert Api(south).get(path + "story/").json()["number"] == 1
    assert Api(south).get(path + "story/?hand=4").status_code == 404
    assert Api(south).get(path + "story/?hand=first").status_code == 400
