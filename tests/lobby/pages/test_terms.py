"""The choice of hands and of a rating, on the pages and in the API."""

import re

import pytest

from games.models import Match
from lobby.invitations.offers import accept
from lobby.models import Invitation
from lobby.ratings.models import Rating
from tests.harness.matches import resign
from tests.harness.players import Api, make_player, pages, refusal
from tests.lobby.offers import offer

FIVE = {"hands_at_once": 5}


def hands_and_rating(row):
    return row.terms.rules.hands_at_once, row.rated


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({}, (5, True)),
        ({"hands": "8", "rated": "false"}, (8, False)),
        ({"hands": "1"}, (1, True)),
        ({"length": "50", "hands": "3"}, (3, False)),
        ({"length": "1"}, (1, False)),
        ({"length": "1", "target": "250"}, (5, True)),
        ({"target": "49"}, (1, False)),
        ({"pace": "live"}, (1, True)),
        ({"partner": "novice", "rated": "true"}, (1, False)),
        ({"partner": "@robot", "rated": "true"}, (5, False)),
        ({"partner": "link"}, (5, False)),
        ({"partner": "link", "rated": "true"}, (5, True)),
        ({"partner": "table"}, (5, True)),
    ],
    ids=str,
)
def test_the_page_offers_five_rated_hands_where_they_apply(north, south, chosen, expected):
    make_player("robot", is_program=True)
    form = {"partner": "@south"} | chosen
    said = "A rated match" if expected[1] else "A friendly match"
    assert said in sentence(pages(north).get("/new/", form))
    pages(north).post("/new/", form)
    assert hands_and_rating(Invitation.objects.get()) == expected


def sentence(page):
    return re.search(r'class="agreed">(.*?)</p>', page.text)[1]


def test_the_terms_are_one_sentence_with_the_reason_for_several_hands(north):
    page = pages(north).get("/new/")
    assert (
        sentence(page) == "A match to 100, 5 hands at once, 24 hours a turn, a miss loses the turn."
    )
    assert "about 16 days of play, not 71" in page.text
    page = pages(north).get("/new/", {"partner": "link", "length": "50", "pace": "7"})
    assert sentence(page).startswith("A friendly match to 50, 5 hands at once, 7 days a turn")
    assert "about 9 days of play, not 33" in page.text


def test_the_api_keeps_one_unrated_hand_unless_asked(north):
    usual = Api(north).post("invitations/").json()
    assert (usual["rules"]["hands_at_once"], usual["rated"]) == (1, False)
    asked = Api(north).post("invitations/", {"rules": FIVE, "rated": True}).json()
    assert (asked["rules"]["hands_at_once"], asked["rated"]) == (5, True)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("invitations/", {"rated": True, "rules": {"target": 99}}, "cannot_be_rated"),
        ("invitations/", {"rated": True, "club_player": "novice"}, "cannot_be_rated"),
        ("tables/find/", {"rated": True, "rules": {"target": 1}}, "cannot_be_rated"),
        ("invitations/", {"pace": "live", "rules": FIVE}, "one_hand_when_live"),
    ],
)
def test_terms_that_cannot_be_are_refused(north, path, body, code):
    assert refusal(Api(north).post(path, body)) == (400, code)
    assert not Invitation.objects.exists()


def test_the_guest_sees_both_and_a_rematch_carries_both(north, south):
    table = offer(north, public=True, rules=FIVE, rated=True)
    assert "5 hands at once · rated" in pages(south).get("/lobby/tables/").text
    terms = pages(south).get(table.get_absolute_url()).text.lower()
    assert "5 hands at once" in terms
    assert re.search(r"\brated\b", terms)
    match, _new = accept(invitation_id=table.pk, guest=south)
    resign(match, south)
    for player in (south, north):
        pages(player).post(f"{match.get_absolute_url()}rematch/")
    assert hands_and_rating(Match.objects.running().get()) == (5, True)


def test_a_waiting_host_meets_a_club_player_with_one_unrated_hand(north):
    table = offer(north, public=True, rules=FIVE, rated=True)
    pages(north).post(f"{table.get_absolute_url()}meanwhile/")
    assert hands_and_rating(Match.objects.get()) == (1, False)


@pytest.mark.parametrize(("hands", "rated"), [(1, False), (3, True), (8, False)])
def test_the_lobbys_button_takes_any_hands_rated_or_not(north, south, hands, rated):
    offer(north, public=True, on_timeout="forfeit")
    offer(north, public=True, rules={"hands_at_once": hands}, rated=rated)
    pages(south).post("/find/")
    assert hands_and_rating(Match.objects.get(on_timeout="pass")) == (hands, rated)


def test_the_lobbys_button_opens_a_rated_table_of_five(north):
    pages(north).post("/find/")
    assert hands_and_rating(Invitation.objects.get(public=True)) == (5, True)


@pytest.mark.parametrize("terms", [{"rules": FIVE}, {"rated": True}], ids=str)
def test_the_api_takes_such_a_table_only_if_flexible(north, south, terms):
    table = offer(north, public=True, **terms)
    assert Api(south).post("tables/find/").json()["match"] is None
    assert Api(south).post("tables/find/", {"flexible": True}).json()["id"] == table.pk


@pytest.mark.parametrize(
    ("asked", "host"), [({}, "far"), ({"rated": True}, "near"), ({"flexible": True}, "near")]
)
def test_a_seeker_who_may_be_rated_prefers_a_near_rating(north, clock, asked, host):
    usual = Rating().mean
    for name, mean in (("far", 2 * usual), ("near", 1.02 * usual), ("nearest", usual)):
        player = make_player(name)
        Rating.objects.create(player=player, mean=mean)
        offer(player, public=True, rated=asked.get("rated", False))
        clock.run(minutes=1)
    assert Api(north).post("tables/find/", asked).json()["host"] == host
