"""Whoever opens an invitation's link gives a name and sits down."""

import re
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.errors import Conflict
from lobby.organiser.helping import help_in
from tests.ginclub.accounts.visitors import code_in, errors, link_in, sign_up, signed_in_as
from tests.harness.forms import Browser
from tests.harness.matches import new_match, play_turn
from tests.harness.players import make_player
from tests.lobby.offers import ban, offer, sit
from tests.moderation.complaints import sanctioned


@pytest.fixture
def link(north):
    return offer(north).get_absolute_url()


def sit_down(browser, link, name="Мама", address="", **options):
    return browser.post(f"{link}accept/", {"username": name, "email": address}, **options)


@pytest.mark.parametrize("policy", ["open", "invitation"])
def test_a_name_is_enough(client, link, settings, policy, sent):
    settings.GINCLUB_SIGNUP = policy
    assert 'type="password"' not in client.get(link).text
    answer = sit_down(client, link, "  Мама ", headers={"Accept-Language": "ru"})
    match = Match.objects.get()
    assert answer.url == match.get_absolute_url()
    assert Player.objects.members().get(pk=match.guest_id).language == "ru"
    assert (signed_in_as(client), match.guest.has_usable_password()) == ("Мама", False)
    assert client.get(answer.url).status_code == 200
    assert answer.url in client.get(link).text  # people come back by the link that they know


def test_with_no_address_they_are_warned_and_a_slip_lets_them_back(client, link):
    sit_down(client, link)
    assert "Only this browser knows you" in client.get("/").text
    client.post("/accounts/logout/")
    assert signed_in_as(client) == "Мама"
    slip = help_in(admin=make_player("olga", is_admin=True), name="Мама", form="slip")
    (phone := Client()).post("/in/", {"name": "мама", "code": slip.code})
    assert signed_in_as(phone) == "Мама"


def test_an_address_calls_them_and_lets_them_back_in(client, link, sent):
    sit_down(client, link, address=" Mum@Example.org ")
    [letter] = [mail for mail in sent() if mail.to == ["mum@example.org"]]
    Client().post(link_in(letter.body))
    match = play_turn(Match.objects.get())
    if match.turn == 0:
        play_turn(match)
    assert ["mum@example.org"] in [mail.to for mail in sent() if "Your turn" in mail.subject]
    (phone := Client()).post("/accounts/login/code/", {"email": "mum@example.org"})
    phone.post("/accounts/login/code/confirm/", {"code": code_in(sent()[0].body)})
    assert signed_in_as(phone) == signed_in_as(client) == "Мама"


def test_a_code_confirms_their_address_and_says_so_once(client, link, sent):
    sit_down(client, link, address="mum@example.org")
    sent()
    (phone := Client()).post("/accounts/login/code/", {"email": "mum@example.org"})
    code = {"code": code_in(sent()[0].body)}
    home = phone.post("/accounts/login/code/confirm/", code, follow=True).text
    assert (home.count("address is confirmed"), "is signed out" in home) == (1, True)


def test_anothers_address_is_neither_betrayed_nor_taken(north, south, sent):
    def seen(name, address):
        browser = Client()
        table = sit_down(browser, offer(north).get_absolute_url(), name, address, follow=True)
        notes = [re.findall(r'class="note.*', page.text) for page in (table, browser.get("/"))]
        return table.status_code, str(notes).replace(address, "")

    assert seen("Ann", south.email) == seen("Bob", "free@example.org")
    [letter] = [mail for mail in sent() if mail.to == [south.email]]
    assert (letter.subject, "confirm-email" in letter.body) == (
        "You already have an account",
        False,
    )
    assert addresses.reachable_at(south.email) == [south]
    assert EmailAddress.objects.get(email=south.email, verified=True).user == south
    play_turn(play_turn(Match.objects.get(guest__name="Ann")))
    assert [south.email] not in [mail.to for mail in sent()]


@pytest.mark.parametrize(
    ("name", "address", "why"),
    [
        ("NORTH", "", "This name is taken"),
        ("", "mum@example.org", "required"),
        ("admin", "", "taken for the club’s own"),
        ("<b>", "", "letters and digits"),
        ("a" * 31, "", "at most 30"),
        ("Mum", "mum@", "valid email"),
        ("Mum", "m" * 260 + "@example.org", "at most 254"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_is_named_and_the_seat_waits(client, link, name, address, why):
    answer = sit_down(client, link, name, address)
    assert (answer.status_code, why in errors(answer), address in answer.text) == (400, True, True)
    assert (Player.objects.count(), Match.objects.count()) == (1, 0)


@pytest.mark.both_databases
def test_a_name_taken_this_moment_is_refused_as_any_other(client, link):
    with mock.patch.object(Player.objects, "named", return_value=None):
        assert "This name is taken" in errors(sit_down(client, link, "north"))


@pytest.mark.parametrize(("policy", "public"), [("closed", False), ("invitation", True)])
def test_sign_ups_policy_holds(client, north, settings, policy, public):
    settings.GINCLUB_SIGNUP = policy
    link = offer(north, public=public).get_absolute_url()
    assert "Sign in to play" in client.get(link).text
    assert (sit_down(client, link).status_code, Player.objects.count()) == (403, 1)


def test_a_seat_that_is_not_theirs_to_take_makes_no_account(client, north, south):
    named, taken, late, barred = (
        offer(north, opponent=south),
        offer(north),
        offer(north),
        offer(south),
    )
    sit(south, taken)
    ban(south)
    for invitation in (named, taken, barred):
        assert sit_down(client, invitation.get_absolute_url()).status_code in (302, 409)
    with mock.patch("lobby.invitations.offers.accept", side_effect=Conflict("seat_taken", "")):
        assert sit_down(client, late.get_absolute_url()).status_code == 409
    assert (Player.objects.count(), signed_in_as(client)) == (2, None)


def test_a_banned_members_address_gets_no_seat(client, north, south, link):
    sanctioned(new_match(north, south), make_player("west", is_admin=True), "ban")
    page = sit_down(client, link, address=south.email, follow=True)
    assert "Confirm your address" in page.text
    assert not Match.objects.running().exists()


def test_it_shares_sign_ups_limit(client, link, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "2/10m/ip"}
    sign_up("ivan")
    assert sit_down(client, link, "ivan").status_code == 400
    refused = sit_down(client, link)
    assert (refused.status_code, "2 from one network" in refused.text) == (429, True)


def test_a_guest_brings_their_matches_along(client, link):
    client.post("/play/")
    sit_down(client, link)
    assert Match.objects.of(Player.objects.named("Мама")).count() == 2


def test_a_tap_whose_answer_was_lost_makes_one_member_and_one_match(link):
    browser = Browser()
    form = browser.fill_in(username="Мама")
    browser.post_and_lose_the_answer(f"{link}accept/", form)
    path = browser.post(f"{link}accept/", form).headers["Location"]
    assert path == Match.objects.get().get_absolute_url()
    assert (browser.get(path).status_code, Player.objects.count()) == (200, 2)
