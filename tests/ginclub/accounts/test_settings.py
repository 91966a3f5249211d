import hashlib
import re

import pytest
from django.test import Client
from django.utils import timezone

from ginclub.accounts.membership import tokens
from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import is_confirmed
from tests.ginclub.accounts.visitors import (
    PASSWORD,
    errors,
    link_in,
    sign_in,
    sign_up,
    signed_in_as,
)
from tests.harness.players import Api, make_player, pages, refusal

pytestmark = pytest.mark.django_db
ADDRESS = "/accounts/email/"


def test_the_language_and_zone_are_the_players_own(north):
    browser = pages(north)
    page = browser.post("/settings/", {"language": "ru", "time_zone": "Asia/Omsk"}, follow=True)
    assert '<option value="Asia/Omsk" selected>Омск</option>' in page.text
    assert "Сохранено" in page.text
    assert "Europe/Moscow" in errors(
        browser.post("/settings/", {"language": "ru", "time_zone": "."})
    )


def test_the_footer_changes_the_language_for_visitors_and_players(client, north):
    for browser in (client, pages(north)):
        chosen = browser.post("/language/", {"language": "ru", "next": "/accounts/password/reset/"})
        assert '<html lang="ru">' in browser.get(chosen["Location"]).text
    assert Player.objects.get().language == "ru"
    assert client.post("/language/", {"language": "xx"}).status_code == 400
    assert client.get("/language/?language=en").status_code == 405


def test_the_language_can_be_changed_on_a_refusal_page(north):
    browser = pages(north)
    for referrer, back in [
        ("http://testserver/new/?a=b", "/new/?a=b"),
        ("https://example.org/x", "/"),
    ]:
        refused = browser.post("/matches/none/rematch/", headers={"Referer": referrer})
        form = re.search(r'action="/language/".*?name="next" value="(.*?)"', refused.text, re.S)
        chosen = browser.post("/language/", {"language": "ru", "next": form[1]})
        assert (chosen["Location"], browser.get(back).status_code) == (back, 200)


@pytest.mark.parametrize(
    ("asked", "spoken"),
    [
        ("", "ru"),
        ("*", "ru"),
        ("de", "ru"),
        ("en;q=0", "ru"),
        ("en-GB", "en"),
        ("de, en;q=0.5", "en"),
    ],
)
def test_the_api_speaks_the_language_asked_for_or_else_the_players(asked, spoken):
    player = make_player("ivan", language="ru")
    browser = pages(player)
    browser.cookies["django_language"] = "ru"
    for client in (browser, Api(player).client):
        answer = client.delete("/api/v1/me/tokens/none/", headers={"Accept-Language": asked})
        assert ("no such token" in answer.text) == (spoken == "en")


def test_a_language_with_a_region_fits(north, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("pt-br", "Português")]
    browser = pages(north)
    browser.post("/language/", {"language": "pt-BR"})
    assert Player.objects.get().language == "pt-br"
    assert ">Moscou</option>" in browser.get("/settings/").text


def test_the_page_and_the_api_show_and_change_the_same_switches(north):
    browser, api = pages(north), Api(north)

    def switched_on():
        me, form = api.get("me/").json(), browser.get("/settings/").context["form"]
        assert me == browser.get("/api/v1/me/").json()
        assert all(me[name] == form[name].value() for name in Player.SWITCHES)
        return {name for name in Player.SWITCHES if me[name]}

    locale = {"language": "en", "time_zone": "Asia/Omsk"}
    assert switched_on() == set(Player.SWITCHES)
    browser.post("/settings/", locale | {"is_listed": "on"})
    assert switched_on() == {"is_listed"}
    api.request("PATCH", "me/", {"sees_ratings": True, "is_listed": None})
    assert switched_on() == {"is_listed", "sees_ratings"}


def test_me_gives_the_commitment_and_never_the_secret(north):
    api = Api(north)
    me = api.request("PATCH", "me/", {"language": " RU ", "time_zone": "europe/moscow"}).json()
    assert me == api.get("me/").json()
    assert (me["name"], me["language"], me["time_zone"]) == ("north", "ru", "Europe/Moscow")
    assert me["next_commitment"] == hashlib.sha256(north.next_secret.encode()).hexdigest()
    assert north.next_secret not in api.get("me/").text + api.get("me/export/").text
    assert refusal(api.request("PATCH", "me/", {"time_zone": "../x"})) == (400, "unknown_zone")
    assert api.request("PATCH", "me/", {"is_admin": True}).json() == me


def test_me_changes_only_the_preferences_that_are_named_or_nothing_at_all(north):
    api = Api(north)
    before = api.get("me/").json()
    changes = {"turn": ["push"], "quiet_hours": {"start": "23:00", "end": "07:30"}}
    refused = api.request("PATCH", "me/", {"preferences": changes, "time_zone": "Mars"})
    assert (refused.status_code, api.get("me/").json()) == (400, before)
    after = api.request("PATCH", "me/", {"preferences": changes}).json()
    assert after == before | {"preferences": before["preferences"] | changes}


def test_a_confirmed_address_stays_until_the_new_one_is_confirmed(north, mail):
    browser = pages(north)
    browser.post(ADDRESS, {"action_add": "", "email": "new@example.org"})
    browser.post(ADDRESS, {"action_remove": "", "email": north.email})
    for door in ("login/code", "password/reset"):
        Client().post(f"/accounts/{door}/", {"email": "new@example.org"})
    assert Player.objects.get().email == north.email
    [confirmation] = mail("new@example.org")  # and neither a code nor a reset link
    browser.post(link_in(confirmation.body))
    assert Player.objects.get().email == "new@example.org"
    assert "new@example.org" in mail(north.email)[-1].body


def test_a_mistyped_address_is_replaced_at_once(client, mail, north):
    sign_up("ivan", "ivan@exmaple.org", client)
    assert "already has" in errors(client.post(ADDRESS, {"action_add": "", "email": north.email}))
    client.post(ADDRESS, {"action_add": "", "email": "ivan@example.org"})
    client.post(link_in(mail("ivan@exmaple.org")[0].body))
    ivan = Player.objects.named("ivan")
    assert (ivan.email, is_confirmed(ivan)) == ("ivan@example.org", False)
    again = [client.post(ADDRESS, {"action_send": "", "email": ivan.email}) for _ in range(5)]
    assert [response.status_code for response in again] == [302] * 4 + [429]


def test_changing_the_password_takes_the_old_one(client):
    sign_up("ivan", client=client)
    change = {"oldpassword": "wrong", "password1": "a run of five"}
    assert "current password" in errors(client.post("/accounts/password/change/", change))
    client.post("/accounts/password/change/", change | {"oldpassword": PASSWORD})
    assert signed_in_as(client) == signed_in_as(sign_in("ivan", "a run of five").client) == "ivan"


@pytest.mark.parametrize("confirmed", [True, False])
def test_only_a_confirmed_address_is_told_of_a_new_password(confirmed, mail):
    ivan = make_player("ivan", confirmed=confirmed)
    ivan.set_password(PASSWORD)
    ivan.save()
    change = {"oldpassword": PASSWORD, "password1": "a run of five"}
    assert pages(ivan).post("/accounts/password/change/", change).status_code == 302
    subjects = [letter.subject for letter in mail(ivan.email)]
    assert subjects == (["Your password has changed"] if confirmed else [])


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(north, south):
    browser = pages(north)
    made = browser.post("/settings/tokens/").context["made"]
    program = Client(headers={"Authorization": f"Bearer {made['token']}"})
    listed = program.get("/api/v1/me/tokens/")
    assert [token["id"] for token in listed.json()["results"]] == [made["id"]]
    assert made["token"] not in listed.text + browser.get("/settings/tokens/").text
    assert Api(south).request("DELETE", f"me/tokens/{made['id']}/").status_code == 404
    browser.post("/settings/tokens/", {"revoke": made["id"]})
    assert program.get("/api/v1/me/").status_code == 401


def test_tokens_are_limited_and_a_banned_player_gets_none(north, south):
    api = Api(north)
    made = [api.post("me/tokens/").json() for _ in range(tokens.MOST - 1)]
    assert refusal(api.post("me/tokens/")) == (409, "too_many_tokens")
    assert api.request("DELETE", f"me/tokens/{made[0]['id']}/").status_code == 204
    assert api.post("me/tokens/").status_code == 201
    Player.objects.filter(pk=south.pk).update(banned_at=timezone.now())
    assert pages(south).post("/settings/tokens/").status_code == 403
