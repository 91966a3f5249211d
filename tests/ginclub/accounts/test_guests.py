"""A visitor who plays before signing up."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client, RequestFactory

from games.daily.attempts import start_attempt
from games.daily.models import Attempt
from games.models import ClubPlayer, Match
from games.play.notebook import notebook_of, save_notes
from games.signals import audit_requested
from ginclub.accounts.membership import guests
from ginclub.accounts.models import Player
from ginclub.accounts.tasks import forget_old_visits
from ginclub.errors import Forbidden, TooFast
from tests.ginclub.accounts.visitors import PASSWORD, errors, sign_up, signed_in_as
from tests.harness.matches import new_match, play_turn, resign

pytestmark = pytest.mark.django_db


def arrive(network="203.0.113.1"):
    """A new guest's browser."""
    request = RequestFactory().post("/", REMOTE_ADDR=network)
    request.user, request.session = AnonymousUser(), SessionStore()
    guests.player_or_new_guest(request)
    request.session.save()
    browser = Client()
    browser.cookies["sessionid"] = request.session.session_key
    return browser


def test_a_guest_plays_and_is_a_visitor_everywhere_else(north):
    browser = arrive()
    match = new_match(get_user(browser), ClubPlayer.NOVICE)
    for path in ("/", match.get_absolute_url(), "/about/"):
        assert browser.get(path).status_code == 200
    for path in ("/new/", "/settings/", "/settings/tokens/", "/complaints/", "/players/north/"):
        assert browser.get(path)["Location"] == f"/accounts/signup/?next={path}"
    by_script = browser.post("/find/", headers={"HX-Request": "true"})
    assert by_script["HX-Redirect"].startswith("/accounts/signup/")
    assert browser.get("/api/v1/me/").status_code == 401


def test_a_guest_is_no_member():
    name = get_user(arrive()).name
    assert (Player.objects.named(name), list(Player.objects.members())) == (None, [])


def test_signing_up_keeps_the_matches_and_a_refused_form_keeps_the_guest(clock, north):
    browser = arrive()
    match = new_match(get_user(browser), ClubPlayer.NOVICE)
    assert "keep your matches" in browser.get("/accounts/signup/").text
    assert "taken" in errors(sign_up("north", client=browser))
    assert get_user(browser).is_guest
    assert sign_up("Иван", client=browser, next="/new/")["Location"] == "/new/"
    assert signed_in_as(browser) == Match.objects.get(pk=match.pk).host.name == "Иван"
    assert browser.get("/new/").status_code == 200
    assert Player.objects.members().count() == Player.objects.count() == 2


@pytest.mark.both_databases
def test_a_guest_who_signs_in_brings_their_matches(clock, north):
    north.set_password(PASSWORD)
    north.save()
    browser = arrive()
    guest = get_user(browser)
    for player in (north, guest):
        resign(play_turn(play_turn(new_match(player, ClubPlayer.NOVICE))), player)
    match, theirs = new_match(guest, ClubPlayer.NOVICE), start_attempt(player=guest)
    own = Attempt.objects.create(
        player=north, deal=theirs.deal, match=new_match(north, ClubPlayer.EXPERT), on_the_day=True
    )
    save_notes(match=match, player=guest, text="Sevens")
    form = {"login": "north", "password": PASSWORD, "next": match.get_absolute_url()}
    table = browser.post("/accounts/login/", form, follow=True)
    assert (table.status_code, table.request["PATH_INFO"]) == (200, match.get_absolute_url())
    assert browser.get(theirs.match.get_absolute_url()).status_code == 200
    assert (Match.objects.of(north).count(), Player.objects.get()) == (5, north)
    assert (notebook_of(match, north).text, Attempt.objects.get()) == ("Sevens", own)
    assert [line for _receiver, lines in audit_requested.send(None) for line in lines] == []


def test_a_request_with_the_guests_old_cookie_leaves_the_new_one_alone():
    browser, service_worker = arrive(), Client()
    service_worker.cookies["sessionid"] = browser.cookies["sessionid"].value
    sign_up("Иван", client=browser)
    for path in ("/", "/api/v1/me/", "/settings/"):
        assert "sessionid" not in service_worker.get(path).cookies
    assert (signed_in_as(browser), signed_in_as(service_worker)) == ("Иван", None)


def test_guests_are_cleared_away_after_a_week(clock):
    old, joined = arrive(), arrive()
    new_match(get_user(old), ClubPlayer.NOVICE)
    sign_up("ivan", client=joined)
    clock.traveller.shift(timedelta(days=6))
    recent = arrive()
    clock.traveller.shift(timedelta(days=1, seconds=1))
    forget_old_visits()
    assert [get_user(one).is_authenticated for one in (old, joined, recent)] == [False, True, True]
    assert not Match.objects.running().exists()


@pytest.mark.parametrize("policy", ["invitation", "closed"])
def test_only_an_open_club_takes_guests(settings, policy):
    settings.GINCLUB_SIGNUP = policy
    with pytest.raises(Forbidden):
        arrive()
    assert not Player.objects.exists()


def test_one_network_brings_only_so_many_guests():
    for _ in range(guests.ARRIVALS.most):
        arrive()
    with pytest.raises(TooFast):
        arrive()
    assert get_user(arrive("203.0.113.2")).is_guest
