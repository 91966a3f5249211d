import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import is_confirmed
from ginclub.accounts.tasks import forget_old_visits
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
from tests.harness.players import pages

pytestmark = pytest.mark.django_db
CODE = "/accounts/login/code/"


@pytest.mark.parametrize("login", ["Пётр", " пЁТР ", "петр", "IVAN@example.org"])
def test_a_password_goes_with_the_name_or_the_address_in_any_case(login):
    sign_up("Пётр")
    assert signed_in_as(sign_in(login).client) == "Пётр"
    assert "do not match" in errors(sign_in(login, "another password"))


def test_a_mailed_code_signs_in_and_confirms_the_address(client, mail):
    sign_up("ivan")
    asked = client.post(CODE, {"email": "Ivan@example.org", "next": "/a/"})
    code = code_in(mail("ivan@example.org")[-1].body)
    assert "not the code" in errors(client.post(asked["Location"], {"code": "код"}))
    entered = client.post(asked["Location"], {"code": code.replace("-", " ")})
    assert (entered["Location"], signed_in_as(client)) == ("/a/", "ivan")
    assert entered.cookies["sessionid"]["max-age"] == 365 * 86400
    assert is_confirmed(Player.objects.get())


def test_a_code_leaves_a_confirmed_players_other_devices_signed_in(client, mail, north):
    elsewhere = pages(north)
    asked = client.post(CODE, {"email": north.email})
    client.post(asked["Location"], {"code": code_in(mail(north.email)[-1].body)})
    assert signed_in_as(client) == signed_in_as(elsewhere) == "north"


@pytest.mark.parametrize(("wrong", "minutes"), [(3, 0), (0, 11)])
def test_a_code_allows_three_attempts_in_ten_minutes(client, mail, north, clock, wrong, minutes):
    client.post(CODE, {"email": north.email})
    code = code_in(mail(north.email)[-1].body)
    for _ in range(wrong):
        client.post(f"{CODE}confirm/", {"code": "1"})
    clock.run(minutes=minutes)
    client.post(f"{CODE}confirm/", {"code": code})
    assert signed_in_as(client) is None


def test_one_who_waits_for_a_code_can_start_again(client, mail):
    client.post(CODE, {"email": "nobody@example.org"})
    assert not mail("nobody@example.org")
    assert client.post("/accounts/logout/", {"next": CODE}, follow=True).redirect_chain == [
        (CODE, 302)
    ]


def test_a_reset_link_works_once_and_signs_other_devices_out(client, mail, north):
    elsewhere = pages(north)
    client.post("/accounts/password/reset/", {"email": north.email})
    link = link_in(mail(north.email)[-1].body)
    choose_password(link, PASSWORD, client)
    assert (signed_in_as(client), signed_in_as(elsewhere)) == ("north", None)
    assert "no longer works" in Client().get(link, follow=True).text


def test_guessing_a_password_meets_a_limit_that_is_named():
    sign_up("ivan")
    for attempt in range(15):
        spelling = "IVАN" if attempt % 2 else "ivan"  # the first has a Cyrillic А
        sign_in(spelling, "guess", headers={"Host": f"localhost:{attempt + 1}"})
    assert "15 for one account" in errors(sign_in("ivan"))


def test_sign_ups_are_counted_by_the_address_that_the_server_saw(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "2/10m/ip"}
    for n in range(3):
        response = sign_up(f"p{n}", client=Client(headers={"X-Forwarded-For": f"192.0.2.{n}"}))
    assert (response.status_code, response["Retry-After"]) == (429, "600")
    assert "2 from one network" in response.text
    assert sign_up("p3", client=Client(REMOTE_ADDR="192.0.2.3")).status_code == 302


@pytest.mark.parametrize("door", [CODE, "/accounts/password/reset/"])
def test_nobody_is_flooded_with_mail(mail, north, door):
    pages_seen = [Client().post(door, {"email": north.email}).text for _ in range(6)]
    assert "5 for one account" in pages_seen[-1]
    assert len(mail(north.email)) <= 5


@pytest.mark.parametrize("text", ["\0", "9" * 5000, ""], ids=["nul", "long", "empty"])
@pytest.mark.parametrize("door", ["signup", "login", "login/code", "password/reset"])
def test_bad_input_is_refused_on_the_form(client, door, text):
    form = dict.fromkeys(["username", "email", "login", "password", "password1", "next"], text)
    assert errors(client.post(f"/accounts/{door}/", form))


def test_an_address_longer_than_its_column_is_refused():
    assert "at most 254" in errors(sign_up("ivan", "a" * 250 + "@example.org"))


@pytest.mark.parametrize(
    "link", ["confirm-email/x:y:z", "password/reset/key/1-x", f"password/reset/key/{'f' * 99}-x"]
)
def test_a_broken_link_is_explained(client, north, link):
    for send in (client.get, client.post):
        assert "no longer works" in send(f"/accounts/{link}/").text


def test_old_counts_of_attempts_are_forgotten(clock):
    def counts():
        with connection.cursor() as cursor:
            cursor.execute("SELECT cache_key FROM ginclub_cache")
            return cursor.fetchall()

    sign_in("nobody")
    forget_old_visits()
    assert counts()
    clock.run(minutes=11)
    forget_old_visits()
    assert not counts()


def adduser(*arguments):
    printed = io.StringIO()
    call_command("adduser", *arguments, stdout=printed)
    return printed.getvalue()


@pytest.mark.django_db(transaction=True)
def test_adduser_prints_a_link_to_set_a_password(client):
    sign_up("stranger", "anna@example.org")
    choose_password(link_in(adduser("Анна", "Anna@example.org", "--admin")), PASSWORD, client)
    anna = Player.objects.named("анна")
    assert (anna.is_admin, anna.is_moderator, is_confirmed(anna)) == (True, False, True)
    assert signed_in_as(client) == signed_in_as(sign_in("анна").client) == "Анна"


@pytest.mark.django_db(transaction=True)
def test_adduser_prints_only_a_token_and_refuses_what_is_taken(client):
    token = adduser("moderator", "m@example.org", "--moderator", "--token").removesuffix("\n")
    me = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json()
    assert (me["name"], me["is_moderator"]) == ("moderator", True)
    for name, address, fault in [
        ("Moderator", "n@example.org", "is taken"),
        ("other", "M@example.org", "belongs to another"),
        ("a/b", "n@example.org", "letters and digits"),
        ("other", "nowhere", "valid email"),
        ("other", "a" * 250 + "@example.org", "at most 254"),
    ]:
        with pytest.raises(CommandError, match=fault):
            adduser(name, address)
