"""Links, slips and new addresses, from an admin who may be the member's opponent."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.models import Match
from games.play.moves import start_match
from games.terms import Terms
from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import is_confirmed
from moderation.models import Act
from tests.ginclub.accounts.visitors import errors, sign_in, signed_in_as
from tests.harness.players import Api, exported, make_player, pages, refusal


def help_in(admin, name, form="link"):
    return Api(admin).post(f"organiser/members/{name}/help/", {"form": form}).json()


def follow(url):
    browser = Client()
    browser.post(urlsplit(url).path)
    return browser


def enter(name, code):
    return Client().post("/in/", {"name": name, "code": code})


def test_a_member_with_no_mail_signs_in_once_from_her_slip(admin):
    make_player("Анна Петровна", email="")
    page = pages(admin).post("/organiser/slips/", follow=True)
    [slip] = Api(admin).get("organiser/slips/").json()["results"]
    assert slip["code"] in page.text
    browser = enter(" анна  петровна", slip["code"].replace("-", " ")).client
    assert signed_in_as(browser) == "Анна Петровна"
    assert all(browser.get(path).status_code == 200 for path in ("/settings/", "/accounts/email/"))
    lobby = browser.get("/").text
    assert "one-time way" not in lobby
    assert "confirm" not in lobby.lower()
    assert "do not match" in errors(enter("Анна Петровна", slip["code"]))
    assert signed_in_as(follow(slip["url"])) is None


def test_five_wrong_guesses_end_a_code_but_not_its_link(admin, north):
    slip = help_in(admin, "north", "slip")
    wrong = "0000-0000" if slip["code"] != "0000-0000" else "1111-1111"
    assert "eight digits" in errors(enter("north", "123"))
    assert {errors(enter(name, wrong)) for name in ("north",) * 5 + ("nobody",)} == {
        errors(enter("north", slip["code"]))
    }
    assert signed_in_as(follow(slip["url"])) == "north"


def test_a_newcomers_slip_ends_when_she_gets_in_another_way_or_gets_a_new_one(admin, north):
    first, second = (help_in(admin, "north", "slip") for _ in range(2))
    assert signed_in_as(follow(first["url"])) is None
    pages(north)
    assert signed_in_as(follow(second["url"])) is None


def test_a_helped_sign_in_is_told_of_and_restricted_for_14_days(admin, north, clock, sent):
    north.set_password("the lost one")
    north.save()
    own = pages(north)
    link = help_in(admin, "north")["url"]
    assert "Ольга" in sent()[0].body
    assert re.search(r"(?s)The admin <b>Ольга</b> made.*has not been used", own.get("/").text)
    assert urlsplit(link).path not in own.get("/").text + str(exported(north))
    assert own.post("/settings/export/").status_code == 200
    clock.run(days=10)
    helped = follow(link)
    clock.run(days=13)
    assert "It was used" in own.get("/").text
    assert own.post("/settings/tokens/").status_code == 201
    [told] = own.get("/api/v1/me/notes/").json()["admin_help"]
    assert (told["admin"], told["used_at"]) == ("Ольга", "2027-01-14T12:00:00Z")
    helped.post("/accounts/password/change/", {"password1": "a run of five"})
    by_password = sign_in("north", "a run of five").client
    for browser in (helped, by_password):
        for path in ("/settings/export/", "/settings/tokens/", "/settings/delete/"):
            assert browser.post(path, {"name": "north"}).status_code == 403
        for path in ("me/tokens/", "me/deletion/"):
            assert refusal(browser.post(f"/api/v1/{path}")) == (403, "helped_in")
        assert refusal(browser.get("/api/v1/me/export/")) == (403, "helped_in")
    clock.run(days=1)
    assert helped.post("/settings/export/").status_code == 200
    assert "The admin <b>Ольга" not in helped.get("/").text
    assert list(Act.objects.values_list("kind", "actor", "subject")) == [
        (Act.Kind.LINK_MADE, admin.pk, north.pk)
    ]


def test_a_running_match_with_that_admin_stops_being_rated(admin, north, south):
    def rated_match(host):
        terms = Terms(rated=True)
        return start_match(host=host, guest=north, terms=terms, secret="0" * 64, entropy=("a", "b"))

    pages(north)
    before, with_another = rated_match(admin), rated_match(south)
    link = help_in(admin, "north")["url"]
    between = rated_match(admin)
    follow(link)
    why = dict(Match.objects.values_list("pk", "unrated_because"))
    assert [bool(why[match.pk]) for match in (before, between, with_another)] == [True, True, False]


@pytest.mark.parametrize("role", ["is_admin", "is_moderator"])
def test_no_help_works_on_staff_even_if_appointed_since(admin, north, role):
    pages(north)
    link = help_in(admin, "north")["url"]
    Player.objects.filter(pk=north.pk).update(**{role: True})
    assert signed_in_as(follow(link)) is None
    for action, body in (("help", {}), ("address", {"email": "new@example.org"})):
        assert refusal(Api(admin).post(f"organiser/members/north/{action}/", body)) == (
            403,
            "staff",
        )
        assert (
            pages(admin).post("/organiser/members/north/", body or {"form": "slip"}).status_code
            == 403
        )


def test_only_its_maker_sees_help(admin, north):
    pages(north)
    page = pages(admin).post("/organiser/members/north/", {"form": "slip"}, follow=True)
    other = pages(make_player("other", is_admin=True))
    for path in ("/organiser/members/north/", "/organiser/slips/", "/api/v1/organiser/slips/"):
        assert page.context["ticket"]["code"] not in other.get(path).text


def test_a_club_with_no_mail_offers_no_link_by_mail(admin, north, settings, sent):
    pages(north)
    desk, api = pages(admin), Api(admin)
    settings.GINCLUB_LOCAL_MAIL, settings.GINCLUB_URL = True, "http://testserver"
    assert "Mail them a link" not in desk.get("/organiser/members/north/").text
    assert "by mail" not in desk.get("/organiser/announcement/").text
    answer = api.post("organiser/members/north/address/", {"email": "new@example.org"})
    assert (refusal(answer), sent()) == ((409, "no_mail"), [])


def test_a_new_address_waits_for_the_member_to_confirm_it(admin, north, south, sent):
    own, desk = pages(north), pages(admin)
    assert "already has" in errors(desk.post("/organiser/members/north/", {"email": south.email}))
    assert "not a mail" in errors(desk.post("/organiser/members/north/", {"email": "north"}))
    page = desk.post("/organiser/members/north/", {"email": " New@Example.org"}, follow=True)
    mails = {mail.to[0]: mail.body for mail in sent()}
    link = re.search(r"/in/\S+", mails["new@example.org"])[0]
    assert "Ольга" in mails[north.email]
    assert link not in page.text
    assert "put in the address <b>new@example.org" in own.get("/").text
    assert Player.objects.named("north").email == north.email
    assert follow(link).post("/settings/export/").status_code == 403
    north.refresh_from_db()
    assert (north.email, is_confirmed(north)) == ("new@example.org", True)
    assert Act.objects.get().kind == Act.Kind.ADDRESS_OFFERED
