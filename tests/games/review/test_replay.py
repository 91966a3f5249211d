import json
import re
from unittest import mock

import pytest
from django.test import Client

from games.review import api
from games.rules.record import replay, summary
from tests.harness.matches import new_match, play, play_out, resign, stacked_deck
from tests.harness.players import Api, make_player, pages, refusal
from tests.harness.reviews import BLUNDER, reviewed

NORTH = "3h 4h 5h 9s 9c 9d Js Qs Ks 8c"
SOUTH = "2s 2d 2c Td Jd Qd 6h 7c 4s Ad"
PAGES = ("replay", "check", "record", "share")


def lost_gin(north, south, theirs=SOUTH):
    """North draws the card for gin and throws it away."""
    match = new_match(north, south, deck=stacked_deck(NORTH, theirs, "Kc Ts"))
    return resign(play(match, "pass", "pass", "draw_stock", "discard Ts"), north)


def api_steps(player, match, hand=1):
    return Api(player).get(f"matches/{match.pk}/replay/?hand={hand}").json()["steps"]


def test_nothing_opens_while_the_match_runs(north, south):
    match = new_match(north, south)
    assert refusal(Api(north).get(f"matches/{match.pk}/replay/")) == (409, "match_running")
    for page in PAGES:
        response = pages(north).get(f"/matches/{match.pk}/{page}/")
        assert response.status_code == 409
        assert match.secret not in response.text
        assert "data-card" not in response.text


def test_only_the_two_players_may_look(north, south):
    match, stranger = lost_gin(north, south), make_player("west")
    assert Api(stranger).get(f"matches/{match.pk}/replay/").status_code == 404
    for page in PAGES:
        path = f"/matches/{match.pk}/{page}/"
        answers = [c.get(path).status_code for c in (Client(), pages(stranger), pages(south))]
        assert answers == [302, 404, 200]


def test_each_step_shows_both_hands(north, south):
    shown = api_steps(south, lost_gin(north, south))
    assert [(step["action"], step["card"], step["deadwood"]) for step in shown] == [
        ("deal", "Kc", [8, 18]),
        ("pass", "Kc", [8, 18]),
        ("pass", "Kc", [8, 18]),
        ("draw_stock", "Ts", [8, 18]),
        ("discard", "Ts", [8, 18]),
        ("resign", None, [8, 18]),
    ]
    assert ["Ts", "Js", "Qs", "Ks"] in shown[3]["cards"][0]["melds"]
    assert shown[3]["cards"][1]["loose"] == ["4s", "6h", "Ad", "7c"]
    assert (shown[4]["pile"], shown[4]["stock"]) == (["Kc", "Ts"], 30)


def test_the_expert_marks_a_thrown_away_gin_and_not_a_forced_draw(north, south):
    shown = api_steps(north, lost_gin(north, south))
    assert shown[4]["expert"]["play"] == {"action": "knock", "card": "8c"}
    assert [shown[n]["expert"] for n in (0, 3, 5)] == [None] * 3


def test_the_experts_reason_compares_its_play_with_the_one_that_was_made(north, south):
    deck = stacked_deck("3h 4h 5h 9s 9c 9d Kh Qc 6d 5c", SOUTH, "Jc Ts")
    match = play(new_match(north, south, deck=deck), "pass", "pass", "draw_stock", "discard 9s")
    reason = api_steps(north, resign(match, north))[4]["expert"]["reason"]
    assert reason.startswith("9♠ came out of a meld, which left deadwood 59.")


def test_the_page_marks_the_readers_own_mistakes_alone(north, south):
    match = resign(reviewed(north, south), north)
    mine, theirs = (pages(p).get(f"/matches/{match.pk}/replay/").text for p in (north, south))
    assert re.findall(r'data-step="(\d+)"', mine) == [str(BLUNDER)]
    assert ("It was gin" in mine, "It was gin" in theirs) == (True, False)


def test_each_of_several_hands_is_replayed_by_itself(north, south):
    match = play_out(new_match(north, south, target=30, hands_at_once=3))
    sheet, browser, numbers = match.position.sheet, pages(north), []
    for hand in range(1, len(sheet.lines) + 3):
        shown = api_steps(north, match, hand)
        numbers += [step["number"] for step in shown]
        assert [step["action"] for step in shown].count("deal") == 1
        page = browser.get(f"/matches/{match.pk}/replay/?hand={hand}&step=999").text
        held = re.findall(r"Deadwood <b>(\d+)", page)
        assert held == [str(points) for points in reversed(shown[-1]["deadwood"])]
        line = sheet.line_of(hand)
        assert (f"scores {line.points} point" if line else "ended before this hand did") in page
    assert sorted(numbers) == list(range(match.version)) != numbers


def test_the_experts_marks_do_not_depend_on_the_other_hand(north, south):
    marks = [
        [step["expert"] for step in api_steps(north, match) if step["seat"] == 0]
        for match in (
            lost_gin(north, south),
            lost_gin(north, south, "As 2s 3s Ad 2d 3d Ac 2c 3c 4c"),
        )
    ]
    assert any(marks[0])
    assert marks[0] == marks[1]


def test_the_experts_work_on_one_request_is_bounded(north, south, monkeypatch):
    match = play_out(new_match(north, south, target=1))
    monkeypatch.setattr(api, "MOST_JUDGED", 4)
    with mock.patch.object(api, "_judge", wraps=api._judge) as expert:
        assert len(api_steps(north, match)) > 5
    assert 2 < expert.call_count <= 4


def test_too_many_replays_are_refused(north, south, clock):
    match = lost_gin(north, south)
    for _ in range(api.REPLAYS.most):
        api.REPLAYS.spend(north.pk)
    assert refusal(Api(north).get(f"matches/{match.pk}/replay/")) == (429, "too_fast")


@pytest.mark.parametrize(("variant", "games"), [("classic", 1), ("hollywood", 3)])
def test_the_hands_together_are_the_whole_match(north, south, variant, games):
    match = play_out(new_match(north, south, variant=variant, target=30))
    first = Api(north).get(f"matches/{match.pk}/replay/").json()
    hands = range(1, first["hand_count"] + 1)
    numbers = [step["number"] for hand in hands for step in api_steps(north, match, hand)]
    assert numbers == list(range(match.version))
    assert [s[-1] for s in first["scores"]] == [list(g.points) for g in match.position.sheet.games]
    page = pages(north).get(f"/matches/{match.pk}/replay/?hand={hands[-1]}").text
    assert page.count('<polyline class="mine"') == 1 + games


@pytest.mark.parametrize(
    ("hand", "status"), [("0", 404), ("2", 404), ("-1", 400), ("%00", 400), ("9" * 30, 400)]
)
def test_a_hand_that_was_not_played_is_refused(north, south, hand, status):
    path = f"matches/{lost_gin(north, south).pk}/replay/?hand={hand}"
    assert Api(north).get(path).status_code == pages(north).get(f"/{path}").status_code == status


def test_without_javascript_a_link_leads_to_each_next_step(north, south):
    match, browser, query, told = lost_gin(north, south), pages(north), "", []
    for _ in range(6):
        page = browser.get(f"/matches/{match.pk}/replay/{query}").text
        told += re.findall(r"<span data-sentence>([^<]*)", page)
        query = re.search(r'data-by="1" href="([^"]*)"', page)[1].replace("&amp;", "&")
    assert [sentence.strip() for sentence in told] == [
        "south deals, and turns up K♣.",
        "north passes on K♣.",
        "south passes on K♣.",
        "north draws 10♠ from the stock.",
        "north discards 10♠.",
        "north resigns.",
    ]


def test_the_downloaded_record_replays_to_the_matchs_score(north, south):
    match = play_out(new_match(north, south, target=1))
    response = pages(south).get(f"/matches/{match.pk}/record/")
    assert response["Content-Disposition"].startswith("attachment")
    assert summary(replay(json.loads(response.content))) == summary(match.position)
