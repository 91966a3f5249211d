"""A visitor's first hand, with no sign-up."""

import pytest

from games.models import Match
from ginclub.accounts.models import Player
from tests.harness.forms import Browser
from tests.harness.matches import resign
from tests.harness.players import Api, pages
from tests.lobby.offers import listed, offer


@pytest.fixture
def guest(db, client):
    client.post("/play/")
    return Player.objects.get(is_guest=True)


def test_one_tap_deals_a_visitor_a_single_hand(db, client):
    assert "Deal the cards" in client.get("/play/").text
    assert not Player.objects.exists()
    answer = client.post("/play/", follow=True)
    match = Match.objects.get(host__is_guest=True)
    assert answer.redirect_chain == [(match.get_absolute_url(), 302)]
    assert match.terms.rules.target == 1


def test_a_member_whose_session_has_ended_does_not_become_a_guest(db, client):
    assert client.post("/play/", {"level": "expert"}).url.startswith("/accounts/login/")
    assert not Player.objects.exists()


@pytest.mark.parametrize("policy", ["invitation", "closed"])
def test_a_private_club_has_no_guests(db, client, settings, policy):
    settings.GINCLUB_SIGNUP = policy
    assert client.post("/play/").url.startswith("/accounts/login/")
    assert not Player.objects.exists()


def test_a_guests_lobby_holds_their_matches_and_no_member(north, client, guest):
    offer(north, public=True)
    lobby = "".join(client.get(path).text for path in ("/", "/lobby/waiting/"))
    assert Match.objects.get().pk in lobby
    assert "north" not in lobby
    assert "Open tables" not in lobby
    assert guest.name not in lobby
    assert client.get("/lobby/tables/").status_code == 404


def test_a_guest_needs_a_name_only_to_keep_a_result_or_to_play_a_person(north, client, guest):
    match, table = resign(Match.objects.get(), guest), offer(north, public=True)
    assert "Sign up and keep them" in client.get(match.get_absolute_url()).text
    client.post("/play/", {"level": "expert", "length": "50"})
    client.post(f"{match.get_absolute_url()}rematch/")
    assert Match.objects.running().filter(host=guest).count() == 2
    assert "Your name at the table" in client.get(table.get_absolute_url()).text
    for path in ("/new/", "/find/", f"{table.get_absolute_url()}accept/"):
        assert client.post(path).url.startswith("/accounts/")
    assert listed(north, "invitations/") == [table.pk]
    assert not Match.objects.filter(club_player="").exists()


def test_no_member_meets_a_guest(north, guest):
    for path in ("/", "/members/", "/club/", "/new/"):
        assert guest.name not in pages(north).get(path).text
    assert [one["name"] for one in Api(north).get("players/").json()["results"]] == ["north"]
    assert Api(north).get(f"players/{guest.name}/").status_code == 404
    assert Api(north).post("invitations/", {"opponent": guest.name}).status_code == 404


def test_a_tap_whose_answer_was_lost_makes_one_guest_and_one_match(db):
    browser = Browser()
    form = browser.fill_in()
    browser.post_and_lose_the_answer("/play/", form)
    path = browser.post("/play/", form).headers["Location"]
    assert path == Match.objects.get().get_absolute_url()
    assert (browser.get(path).status_code, Player.objects.count()) == (200, 1)
