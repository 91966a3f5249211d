"""Changing a championship, and what players are told before they act."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games.clock.absences import book_absence
from games.rules.variants import Rules
from lobby.championships import live
from lobby.championships.actions import stages
from lobby.championships.actions.entering import withdraw
from tests.harness.matches import resign
from tests.harness.players import Api, pages, refusal
from tests.lobby.championships.cup import Cup, wait
from tests.lobby.championships.test_pages import FORM


def patch(cup, **body):
    return cup.api.request("PATCH", cup.path, body)


def test_only_the_named_keys_change_and_the_entrants_are_told_once(clock, sent):
    tomorrow = timezone.now() + timedelta(days=1)
    cup = Cup(3, start=False, starts_at=tomorrow, rules=Rules(target=150, hands_at_once=3))
    before, stamp = cup.read(), live.stamps([cup.id])
    assert (patch(cup).json(), patch(cup, name="Winter Cup").json(), sent()) == (before, before, [])

    patch(cup, starts_at="2027-01-20T10:00Z")
    after = patch(cup, stage_days=14, rules={"target": 50}).json()
    assert after == before | {
        "starts_at": "2027-01-20T10:00:00Z",
        "stage_days": 14,
        "rules": before["rules"] | {"target": 50},
        "rated": False,
    }
    assert live.stamps([cup.id]) != stamp
    assert ["It starts on 20 January, 10:00" in mail.body for mail in sent()] == [True] * 3
    assert cup.api.get("moderation/log/").json()["results"][0]["kind"] == "championship_changed"

    clock.run(days=1)
    assert not stages._start(cup.id)  # as a sweep would that had read the old date
    assert patch(cup, starts_at=None).json()["starts_at"] is None


def test_a_change_is_checked_as_a_founding_is_and_ends_with_the_start(clock):
    cup = Cup(3, start=False)
    before = cup.read()
    for body in (
        {"starts_at": "2001-01-01T00:00Z"},
        {"name": "x" * 61},
        {"stage_days": 0},
        {"group_size": 11},
        {"rules": {"target": 0}},
        {"rules": ["target"]},
        {"rules": {"target": 50}, "rated": True},
    ):
        assert patch(cup, **body).status_code == 400, body
    assert Api(cup.players[0]).request("PATCH", cup.path, {"name": "Mine"}).status_code == 403
    assert cup.read() == before
    cup.api.post(cup.path + "start/")
    assert refusal(patch(cup, stage_days=5)) == (409, "started")


def test_the_page_shows_the_terms_as_they_are_and_saves_them(clock):
    cup = Cup(3, start=False, stage_days=9, rules=Rules(target=250))
    browser, path = pages(cup.admin), f"/{cup.path}change/"
    assert path in browser.get(f"/{cup.path}").text
    page = browser.get(path).text
    assert all(f'value="{value}"' in page for value in ("Winter Cup", 9, 250))
    assert browser.post(path, FORM | {"name": "Winter Cup"}).status_code == 302
    assert (cup.read()["stage_days"], cup.read()["rules"]["target"]) == (28, 100)
    cup.api.post(cup.path + "start/")
    late = browser.post(path, FORM)
    assert (late.status_code, "has already started" in late.text) == (409, True)


def test_booking_days_away_says_what_they_cost_in_a_championship(clock):
    cup = Cup(3, start=False, starts_at=timezone.now() + timedelta(days=5))
    player = cup.players[0]

    def warned(days):
        page = pages(player).get(reverse("away"), {"first_day": "2027-01-04", "days": days})
        return "Two turns missed in a row lose a match" in page.text

    assert (warned(2), warned(10)) == (False, True)
    book_absence(player=cup.players[1], days=10)
    assert "You have booked days away" in pages(cup.players[1]).get(f"/{cup.path}").text
    cup.api.post(cup.path + "start/")
    assert warned(2)
    withdraw(championship_id=cup.id, player=player)
    assert not warned(2)


def test_withdrawing_says_what_it_costs(db):
    cup = Cup(4)
    resign(cup.match(0, 1), cup.players[1])
    page = pages(cup.players[0]).get(f"/{cup.path}").text
    assert "You resign 2 unfinished matches." in page
    assert "lowers your rating" in page


def test_a_match_that_no_longer_counts_loses_its_tag(clock):
    cup = Cup(3, stage_days=1)
    match = cup.match(0, 1)
    lobby = pages(match.player_at(match.turn))
    assert ">championship<" in lobby.get("/").text
    wait(clock, days=1)
    assert ">championship<" not in lobby.get("/").text
