import itertools
import re
from datetime import timedelta
from unittest import mock

import pytest
from django.db import transaction
from django.utils import timezone

from games.coach import worker
from games.coach.choices import seat_history
from games.coach.models import Review
from games.models import ClubPlayer, Match
from games.play.expiry import expire_due_turns
from games.rules.entries import Move, read_entry
from games.rules.position import apply, start
from games.rules.view import seat_view
from ginclub.accounts.membership.changes import delete_account
from tests.harness.matches import new_match, play, play_out, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.reviews import BLUNDER, SOUTH, blundered, reviewed, work_out_reviews


def review(player, match, hand=1):
    return Api(player).get(f"matches/{match.pk}/review/?hand={hand}")


def page(player, match, hand=1):
    return pages(player).get(f"/matches/{match.pk}/review/?hand={hand}")


def test_a_hand_is_reviewed_once_it_ends_while_the_match_runs(north, south):
    match = blundered(north, south)
    assert (review(north, match).status_code, match.is_running) == (202, True)
    assert 'hx-trigger="every 1s"' in page(north, match).text
    assert refusal(review(north, match, 2)) == (409, "hand_open")
    assert [page(north, match, hand).status_code for hand in (0, 2, 3)] == [404, 409, 404]
    work_out_reviews()

    answer = review(north, match).json()
    passed, blunder = answer["plays"]  # not the forced draw, nor any of South's
    assert (passed["action"], passed["grade"], passed["reason"]) == ("pass", "good", None)
    assert (blunder["number"], blunder["card"], blunder["grade"]) == (BLUNDER, "4h", "blunder")
    assert (blunder["better"], blunder["kind"]) == ({"action": "knock", "card": "8c"}, "gin")
    assert answer["accuracy"] == pytest.approx(50, abs=1)
    assert answer["cost"] == pytest.approx(passed["cost"] + blunder["cost"])
    assert min(answer["deal_luck"], answer["draw_luck"]) > 5

    text = page(north, match).text
    assert "every 1s" not in text
    for fact in (blunder["reason"], f"−{blunder['cost']}", f"+{answer['deal_luck']}", "50%"):
        assert fact in text
    assert "better than average, but your choices gave points away" in text


def test_the_showdown_leads_to_its_review(north, south):
    match = blundered(north, south)
    link = f'href="/matches/{match.pk}/review/?hand=1"'
    assert link in pages(north).get(match.get_absolute_url()).text


@pytest.mark.once
def test_hidden_cards_change_no_byte_of_a_review(clock, north, south):
    browser, api = pages(north), Api(north)
    browser.get("/")

    def all_that_north_gets(**world):
        ids = mock.patch("secrets.choice", side_effect=itertools.cycle("abcdefg"))
        with transaction.atomic(), ids:
            home = f"matches/{reviewed(north, south, **world).pk}"
            paths = [f"{home}/review/", f"{home}/mistakes/{BLUNDER}/"]
            answers = [api.get(path) for path in (*paths, "me/mistakes/", "me/accuracy/")]
            paths += [f"{paths[1]}?answer", "practice/", "players/north/"]
            answers += [browser.get(f"/{path}") for path in paths]
            assert {answer.status_code for answer in answers} == {200}
            seen = [answer.content for answer in answers], exported(north)["reviews"]
            transaction.set_rollback(True)
        return seen

    plain = all_that_north_gets()
    # The same showdown, but South drew another of its cards, over another stock and next deal.
    other = {"theirs": SOUTH.replace("Ad", "Ac"), "rest": "Kc Ts Ad 6h 2h", "secret": "ab" * 32}
    assert all_that_north_gets(**other) == plain
    assert all_that_north_gets(rest="Kh Ts Ac") != plain


def test_a_review_is_worked_out_once_and_never_by_a_move_or_a_page(north, south):
    with mock.patch.object(worker, "judge", wraps=worker.judge) as judge:
        match = blundered(north, south)
        review(north, match), page(north, match)
        assert judge.call_count == 0
        work_out_reviews()
        plays = sum(len(review(player, match).json()["plays"]) for player in (north, south))
        work_out_reviews()
        assert judge.call_count == plays == 5


def test_a_review_whose_worker_failed_is_taken_again_later(clock, north, south):
    match = blundered(north, south)
    with mock.patch.object(worker, "judge", side_effect=ValueError):
        work_out_reviews()
    work_out_reviews()
    assert review(north, match).status_code == 202
    clock.run(minutes=3)
    work_out_reviews()
    assert review(north, match).status_code == 200


def test_a_hand_from_before_the_coach_is_reviewed_when_asked_for(north, south):
    match = resign(blundered(north, south), north)
    Review.objects.all().delete()
    assert review(north, match).status_code == 202
    work_out_reviews()
    assert review(north, match).json()["match"]["hands"] == 2
    assert not Review.objects.filter(player=south).exists()


def test_the_clocks_plays_and_a_club_players_get_no_review(clock, north, south):
    match = play(new_match(north, south), "pass", "pass", "draw_stock")
    clock.run(hours=25)
    expire_due_turns()
    resign(match, south)
    resign(new_match(north, ClubPlayer.NOVICE), north)
    work_out_reviews()
    assert [one["action"] for one in review(north, match).json()["plays"]] == ["pass"]
    assert "The match ended before this hand did." in page(north, match).text
    assert list(Review.objects.order_by("pk").values_list("play_count", flat=True)) == [1, 1, 0]


@pytest.mark.once
@pytest.mark.parametrize("rules", [{"hands_at_once": 5}, {"variant": "hollywood", "target": 30}])
def test_the_coach_sees_each_play_as_its_player_saw_it(north, south, rules):
    match = play_out(new_match(north, south, **{"target": 50} | rules))
    position, seen = start(match.parsed_rules), {}
    for number, data in match.log.values_list("number", "data"):
        entry = read_entry(data)
        if isinstance(entry, Move) and entry.seat == 1:
            seen[number] = seat_view(position, 1)
        position = apply(position, entry)
    hands = range(1, position.hands_dealt + 1)
    rebuilt = {c.number: c.view for hand in hands for c in seat_history(match, 1, hand).choices}

    def facts(view):
        return view.held, view.steps, view.stock, view.sheet.games, view.sheet.lines

    assert {n: facts(view) for n, view in rebuilt.items()} == {n: facts(v) for n, v in seen.items()}
    assert sorted(Review.objects.filter(player=south).values_list("hand", flat=True)) == [*hands]


def test_a_sealed_match_gives_nothing_away_until_its_day_ends(clock, north, south):
    match = new_match(north, south)
    Match.objects.update(sealed_until=timezone.now() + timedelta(hours=5))
    match = resign(play(match, "draw_upcard"), north)
    work_out_reviews()
    for path in ("review/", "mistakes/1/", "replay/", "share/"):
        assert refusal(Api(north).get(f"matches/{match.pk}/{path}")) == (409, "sealed")
    for path in ("review/", "mistakes/1/", "replay/", "share/", "check/", "record/"):
        assert pages(north).get(f"/matches/{match.pk}/{path}").status_code == 409
    assert Api(north).post(f"matches/{match.pk}/share/").status_code == 409
    assert not re.search("/review/|/replay/", pages(north).get(match.get_absolute_url()).text)
    assert (exported(north)["reviews"], Api(north).get("me/accuracy/").json()["matches"]) == (
        [],
        [],
    )
    clock.run(hours=5)
    work_out_reviews()
    assert len(review(north, match).json()["plays"]) == 1


def test_reviews_are_exported_and_leave_with_their_player(north, south):
    match = reviewed(north, south)
    [stored] = exported(north)["reviews"]
    assert (stored["match"], stored["plays"]) == (match.pk, review(north, match).json()["plays"])
    assert review(make_player("west"), match).status_code == 404
    delete_account(player=north, typed_name="north")
    work_out_reviews()
    assert set(Review.objects.values_list("player", flat=True)) == {south.pk}
    assert page(south, match).status_code == 200


def test_the_deal_of_the_day_has_no_hints_and_no_review(clock, north):
    match = Api(north).post("daily/").json()["match"]
    assert refusal(Api(north).get(f"matches/{match}/hint/")) == (403, "no_hints")
    assert refusal(Api(north).get(f"matches/{match}/review/")) == (409, "sealed")
