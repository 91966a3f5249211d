import unicodedata
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from threading import Barrier
from unittest import mock

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import RequestLoginCodeForm
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from ginclub.accounts.models import Player
from ginclub.accounts.signin.adapter import ClubAdapter
from ginclub.accounts.signin.addresses import is_confirmed, reachable_at
from ginclub.notices.models import Device
from tests.ginclub.accounts.visitors import (
    PASSWORD,
    choose_password,
    code_in,
    errors,
    link_in,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.harness.players import Api, make_player, pages

pytestmark = pytest.mark.django_db


def test_a_newcomer_is_signed_in_for_a_year_and_goes_where_they_were_going(client):
    response = sign_up("\ufeff Иван ", " Ivan@Example.ORG ", client, next="/a/b/?c=d", password2="")
    assert response["Location"] == "/a/b/?c=d"
    assert signed_in_as(client) == "Иван"
    assert response.cookies["sessionid"]["max-age"] == 365 * 86400
    player = Player.objects.get()
    assert (player.email, is_confirmed(player)) == ("ivan@example.org", False)


def test_next_survives_a_change_of_page(client):
    for way, other in [("login", "signup"), ("signup", "login"), ("login", "login/code")]:
        page = client.get(f"/accounts/{way}/?next=/a/").text
        assert f'href="/accounts/{other}/?next=%2Fa%2F"' in page
        assert 'name="next" value="/a/"' in page


@pytest.mark.parametrize("url", ["https://example.org/", "//example.org", "//[", "word", "/\0"])
def test_next_never_leaves_the_club(url):
    assert sign_up("ivan", next=url)["Location"] == "/"


def test_only_a_post_confirms_the_address(client, mail, north):
    sign_up("ivan", client=Client(headers={"Host": "203.0.113.9", "Accept-Language": "ru"}))
    [letter] = mail("ivan@example.org")
    assert "Подтвердите" in letter.subject
    assert "203.0.113.9" not in letter.body
    ivan, shared = Player.objects.named("ivan"), pages(north)
    assert "ivan@example.org" in shared.get(link_in(letter.body)).text
    assert (is_confirmed(ivan), signed_in_as(shared)) == (False, "north")
    client.post(link_in(letter.body))
    assert is_confirmed(ivan)
    assert "no longer works" in client.get(link_in(letter.body)).text


@pytest.mark.parametrize("twin", ["иван", "ИВАН", "Ива\u0301н", "Ивaн"])  # the last has a Latin a
def test_a_name_is_taken_in_every_spelling(twin):
    sign_up("Иван")
    assert "taken" in errors(sign_up(twin, "other@example.org"))


@pytest.mark.django_db(transaction=True)
def test_of_two_who_want_one_name_at_once_one_is_told_that_it_is_taken(settings):
    settings.ACCOUNT_RATE_LIMITS = False
    both_checked, save = Barrier(2, timeout=60), ClubAdapter.save_user

    def save_together(*args):
        both_checked.wait()
        return save(*args)

    def attempt(name):
        try:
            return sign_up(name)
        finally:
            connection.close()

    with mock.patch.object(ClubAdapter, "save_user", save_together), ThreadPoolExecutor() as pool:
        loser, winner = sorted(pool.map(attempt, ["Иван", "иван"]), key=lambda r: r.status_code)
    assert (winner.status_code, Player.objects.count()) == (302, 1)
    assert "This name is taken" in loser.text


@pytest.mark.parametrize(
    "name",
    [
        *["a/b", "..", "a.", "a?", "a@b.org", "<b>", "x" * 31, "a\0", "\u3164"],
        *["Модератор", "admin_2", "moderator-anna", "Club_Player", "Эксперт", "аdmin"],
        *[
            "Бывший участник",
            "Анна админ",
            "Gin Club",
            "admi\u0307n\u0331",
            "admin\u0902",
            "a\ufe0f",
        ],
        *["\u0301a", "q" + "\u0301" * 4, "’"],
    ],
)
def test_a_name_may_neither_break_a_link_nor_pose_as_the_club(name):
    assert list(sign_up(name).context["form"].errors) == ["username"]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Анна Петровна", "анна\u00a0 петровна"),
        ("Мар’яна", "Мар'яна"),
        ("मीरा", "मीरा"),
        ("Нина П.", "нина п."),
    ],
)
def test_a_name_is_as_people_have_it(name, typed):
    browser = sign_up(name).client
    assert signed_in_as(browser) == signed_in_as(sign_in(typed).client) == name
    assert name in browser.get(reverse("profile", args=[name])).text


def test_an_endless_name_or_address_is_refused_before_it_is_normalised():
    pile = "a" + "\u0301\u0323" * 10_000
    with mock.patch("unicodedata.normalize", wraps=unicodedata.normalize) as normalize:
        assert "do not match" in errors(sign_in(pile))
        assert "do not match" in errors(sign_in(f"a@{pile}.org"))
        refused = sign_up(pile, f"a@{pile}.org")
    assert list(refused.context["form"].errors) == ["username", "email"]
    assert all(len(call.args[1]) < 1000 for call in normalize.call_args_list)


@pytest.mark.parametrize("given", ["Anna@Почта.РФ", "anna@xn--80a1acny.xn--p1ai"])
def test_an_address_has_one_form_however_the_browser_sends_it(given):
    assert "anna@почта.рф" in sign_up("anna", given).client.get("/settings/").text
    for typed in ("anna@почта.рф", "ANNA@xn--80a1acny.xn--p1ai"):
        assert signed_in_as(sign_in(typed).client) == "anna"


def test_addresses_stored_in_punycode_are_rewritten():
    make_player("anna", email="anna@xn--80a1acny.xn--p1ai")
    make_player("vera", email="vera@почта.рф")
    make_player("twin", email="vera@xn--80a1acny.xn--p1ai")
    import_module("ginclub.accounts.migrations.0004_canonical_addresses").rewrite(apps, None)
    assert [player.name for player in reachable_at("anna@почта.рф")] == ["anna"]
    assert Player.objects.named("anna").email == "anna@почта.рф"
    assert is_confirmed(Player.objects.named("twin"))


def test_the_private_names_of_allauth_that_the_club_uses_are_still_there():
    assert (
        "_get_login_attempts_cache_key" in DefaultAccountAdapter.pre_authenticate.__code__.co_names
    )
    assert "_user" in RequestLoginCodeForm.clean_email.__code__.co_names


def test_a_trial_says_where_its_mail_is(client, settings):
    settings.GINCLUB_LOCAL_MAIL = True
    for way in ("password/reset", "login/code"):
        asked = Client(SERVER_NAME="localhost").post(
            f"/accounts/{way}/", {"email": "ivan@example.org"}, follow=True
        )
        assert 'href="/mailbox/"' in asked.text
    for visitor, name, to in ((client, "ivan", ""), (Client(), "anna", "/conduct/")):
        arrival = visitor.get(sign_up(name, client=visitor, next=to)["Location"])
        assert arrival.text.count('href="/mailbox/"') == 1


def test_a_refused_form_keeps_what_was_typed():
    page = sign_up("badminton", password1="short")
    assert list(page.context["form"].errors) == ["password1"]
    assert 'value="badminton"' in page.text


def test_a_confirmed_address_has_one_account(north):
    assert "already has an account" in errors(sign_up("ivan", "North@example.org"))


def test_a_stranger_who_gave_an_address_first_does_not_lock_its_owner_out(client, mail):
    stranger = Client()
    sign_up("stranger", client=stranger)
    sign_up("owner", client=client)
    strangers, owners = mail("ivan@example.org")
    client.post(link_in(owners.body))
    stranger.post(link_in(strangers.body))
    assert [player.name for player in Player.objects.all() if is_confirmed(player)] == ["owner"]
    assert signed_in_as(sign_in("ivan@example.org").client) == "owner"


@pytest.mark.parametrize("way", ["password/reset", "login/code"])
def test_the_owner_of_an_address_can_take_over_an_unconfirmed_account(client, mail, way):
    stranger = sign_up("ivan").client
    token = Api(Player.objects.get())
    Device.objects.create(player=Player.objects.get(), endpoint="https://push.example.org/1")
    confirmation = link_in(mail("ivan@example.org")[-1].body)
    assert "Take it over" in client.get(confirmation).text
    assert "Take it over" not in stranger.get(confirmation).text
    asked = client.post(f"/accounts/{way}/", {"email": "ivan@example.org"})
    letter = mail("ivan@example.org")[-1].body
    if way == "login/code":
        client.post(asked["Location"], {"code": "1"})
        assert signed_in_as(stranger) == "ivan"
        entered = client.post(asked["Location"], {"code": code_in(letter)}, follow=True)
        assert "the old password no longer works" in entered.text
    else:
        choose_password(link_in(letter), PASSWORD * 2, client)
    assert signed_in_as(sign_in("ivan").client) is None
    assert not Device.objects.exists()
    assert (signed_in_as(client), signed_in_as(stranger)) == ("ivan", None)
    assert token.get("me/").status_code == 401
    assert is_confirmed(Player.objects.get())


def test_a_closed_club_takes_nobody(client, settings):
    settings.GINCLUB_SIGNUP = "closed"
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    assert "not taking new members" in client.get("/accounts/signup/").text
    assert sign_up("ivan").status_code == 403
    assert not Player.objects.exists()
