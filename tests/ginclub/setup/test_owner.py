import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from ginclub.accounts.models import Player
from ginclub.accounts.signin import tickets
from ginclub.errors import Forbidden
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice
from ginclub.operations.owner import claim_path, tell_owner
from ginclub.setup.models import Change
from ginclub.setup.urls import urlpatterns
from lobby.organiser.helping import help_in, offer_address
from tests.ginclub.setup.conftest import PASSWORD
from tests.harness.players import Api, exported, make_player, pages

NEWCOMER = {"username": "olga", "email": "olga@example.org", "password1": PASSWORD}
PAGES = [
    "/" + str(route.pattern).replace("<slug:name>", "smtp")
    for route in urlpatterns
    if route.name not in ("setup_claim", "setup_password")
]


def test_the_link_makes_one_owner_even_in_a_closed_club(db, settings):
    settings.GINCLUB_SIGNUP = "closed"
    link, first = claim_path(), Client()
    assert first.get("/setup/start/wrong/").status_code == 404
    assert first.post(link, NEWCOMER).url == "/setup/club/"
    assert not first.get("/setup/club/").context["messages"]
    assert Client().post(link, NEWCOMER | {"username": "late"}).status_code == 404
    assert claim_path() is None
    [player] = Player.objects.all()
    assert player.is_owner
    assert player.is_admin
    assert [one["kind"] for one in exported(player)["owners_changes"]] == ["owner"]


def test_a_member_who_opens_the_link_shuts_out_the_admin_who_once_helped_them(north):
    admin = make_player("admin", is_admin=True)
    link, admins_sign_in, token = claim_path(), pages(north), Api(north)
    help_in(admin=admin, name="north", form="link")
    EmailAddress.objects.create(user=north, email="admin@elsewhere.example")
    own = pages(north)
    assert own.post(link, {"password1": "short"}).status_code == 200
    assert own.post(link, {"password1": PASSWORD}).url == "/setup/club/"
    assert own.get("/setup/").status_code == 200
    assert "/accounts/login/" in admins_sign_in.get("/setup/").url
    assert token.get("me/").status_code == 401
    assert not tickets.unused()
    assert [one.email for one in EmailAddress.objects.filter(user=north)] == [north.email]


def test_a_link_from_before_an_owner_was_added_does_not_outlive_them(db):
    link = claim_path()
    call_command("adduser", "olga", "olga@example.org", owner=True)
    assert Client().get(link).status_code == 404
    assert claim_path() is None
    Player.objects.update(is_active=False)
    assert claim_path() not in (None, link)


def test_no_admin_becomes_the_owner_or_gets_into_their_account(owner):
    admin = make_player("admin", is_admin=True)
    browser = pages(admin)
    for player in (owner, admin):
        fields = {"name": player.name, "is_owner": "on"} | (
            {"is_admin": "on"} if player == admin else {}
        )
        browser.post(f"/admin/accounts/player/{player.pk}/change/", fields)
    Api(admin).request("PATCH", "me/", {"is_owner": True})
    Api(admin).request("PATCH", "organiser/members/olga/", {"name": "other"})
    assert list(Player.objects.filter(name="olga", is_owner=True, is_admin=True)) == [owner]
    with pytest.raises(Forbidden):
        help_in(admin=admin, name="olga", form="link")
    with pytest.raises(Forbidden):
        offer_address(admin=admin, name="olga", email="admin@elsewhere.example")
    for path in [*PAGES, "/setup/password/"]:
        assert {browser.get(path).status_code, browser.post(path).status_code} - {405} == {403}


def test_every_page_asks_for_the_password_again_and_after_half_an_hour(clock, owner):
    browser = pages(owner)

    def asks(path):
        answers = [one for one in (browser.get(path), browser.post(path)) if one.status_code != 405]
        return all(one.get("Location", "").startswith("/setup/password/") for one in answers)

    assert all(map(asks, PAGES))
    assert browser.post("/setup/password/", {"password": "wrong"}).status_code == 400
    assert asks("/setup/")
    opened = browser.post("/setup/password/?next=/setup/mail/", {"password": PASSWORD})
    assert opened.url == "/setup/mail/"
    assert not asks("/setup/")
    clock.run(minutes=31)
    assert asks("/setup/")
    assert not Change.objects.exists()


def test_the_password_cannot_be_guessed_at_length(owner):
    browser = pages(owner)
    for guess in range(10):
        browser.post("/setup/password/", {"password": guess})
    assert browser.post("/setup/password/", {"password": PASSWORD}).status_code == 429


def test_the_admins_are_told_only_while_there_is_no_owner(db):
    def told():
        Notice.objects.all().delete()
        tell_owner(lambda: Message("Trouble", [], "", ""))
        return [notice.facts["address"] for notice in Notice.objects.all()]

    make_player("admin", is_admin=True)
    assert told() == ["admin@example.org"]
    make_player("olga", is_admin=True, is_owner=True)
    assert told() == ["olga@example.org"]
