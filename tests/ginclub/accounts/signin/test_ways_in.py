"""Nobody is locked out, and nobody else gets in: slips, other browsers, and a club with no mail."""

import re

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.signin import addresses, tickets
from lobby.organiser import helping
from tests.ginclub.accounts.visitors import PASSWORD, code_in, link_in, sign_up, signed_in_as
from tests.harness.players import Api, make_player, pages, refusal

pytestmark = pytest.mark.django_db

YEAR = 365 * 86400


@pytest.fixture
def scanner(db):
    """The browser of an app, in which Нина has used her slip."""
    slip = tickets.new_ticket(player=make_player("Нина", email=""), made_by=None, form="slip")
    slip.save()
    browser = Client()
    browser.post(slip.get_absolute_url())
    return browser


@pytest.fixture
def no_mail(settings):
    settings.GINCLUB_LOCAL_MAIL, settings.GINCLUB_URL = True, "http://testserver"


def carry(browser):
    shown = browser.post("/settings/browser/", follow=True).context
    return shown["link"], shown["code"]


def follow(link):
    browser = Client()
    browser.post(link)
    return signed_in_as(browser)


def type_in(code):
    browser = Client()
    browser.post("/in/", {"name": "нина", "code": code})
    return signed_in_as(browser)


def test_a_sign_in_that_is_in_use_never_ends(clock, scanner):
    idle = pages(make_player("idle"))
    assert "sessionid" not in scanner.get("/").cookies
    for _ in range(3):
        clock.run(days=300)
        assert scanner.get("/").cookies["sessionid"]["max-age"] == YEAR
        assert "sessionid" not in scanner.get("/").cookies
    assert (signed_in_as(scanner), signed_in_as(idle)) == ("Нина", None)


def test_a_renewal_that_cannot_be_saved_costs_no_page(clock, scanner, monkeypatch):
    def disk_is_full(*args, **kwargs):
        raise UpdateError

    clock.run(days=1)
    monkeypatch.setattr(SessionStore, "save", disk_is_full)
    assert scanner.get("/settings/").status_code == 200


def test_one_with_no_way_back_is_offered_one_before_signing_out(scanner):
    assert "Only this browser knows you" in scanner.get("/").text
    for _tap in range(2):
        offer = scanner.post("/accounts/logout/", follow=True)
    assert "/accounts/password/change/" in offer.text
    assert signed_in_as(scanner) == "Нина"
    scanner.post("/accounts/password/set/", {"password1": PASSWORD})
    assert "Only this browser knows you" not in scanner.get("/").text
    scanner.post("/accounts/logout/")
    assert signed_in_as(scanner) is None


def test_an_address_is_a_way_back_only_if_confirmed_and_the_club_sends_mail(request):
    def signs_out(player, **form):
        browser = pages(player)
        browser.post("/accounts/logout/", form)
        return signed_in_as(browser) is None

    sure, unsure = make_player("sure"), make_player("unsure", confirmed=False)
    assert [signs_out(sure), signs_out(unsure), signs_out(unsure, anyway="")] == [True, False, True]
    request.getfixturevalue("no_mail")
    assert not signs_out(sure)


def test_confirming_anothers_address_signs_nobody_out(scanner, mail):
    sign_up("Иван")
    scanner.post(link_in(mail("ivan@example.org")[0].body))
    assert addresses.is_confirmed(Player.objects.named("Иван"))
    assert signed_in_as(scanner) == "Нина"


def test_a_sign_in_is_carried_once_by_link_or_code_even_a_moderators(clock, scanner):
    Player.objects.update(is_moderator=True)
    link, code = carry(scanner)
    assert carry(scanner) == (link, code)
    assert [follow(link), follow(link), type_in(code)] == ["Нина", None, None]
    link, code = carry(scanner)
    clock.run(seconds=599)
    assert [type_in(code), follow(link)] == ["Нина", None]
    link, code = carry(scanner)
    clock.run(seconds=600)
    assert [follow(link), type_in(code), signed_in_as(scanner)] == [None, None, "Нина"]


def test_a_guessed_at_code_dies_and_the_member_gets_another(scanner):
    _link, code = carry(scanner)
    for _ in range(tickets.MOST_GUESSES):
        type_in(code[:-1] + str((int(code[-1]) + 1) % 10))
    _link, fresh = carry(scanner)
    assert [type_in(code), type_in(fresh)] == [None, "Нина"]


@pytest.mark.parametrize(
    ("path", "form"),
    [("/accounts/logout/", {"anyway": ""}), ("/accounts/password/set/", {"password1": PASSWORD})],
)
def test_what_ends_a_sign_in_ends_its_link(scanner, path, form):
    link, _code = carry(scanner)
    scanner.post(path, form)
    assert follow(link) is None


def test_no_admin_sees_a_members_own_link(scanner):
    carry(scanner)
    assert Ticket.objects.filter(used_at=None).exists()
    assert not helping.in_the_hands_of(make_player("admin", is_admin=True))


@pytest.mark.parametrize("email", ["", "mistyped@example.org"])
def test_nobody_gets_a_role_that_would_lock_them_out(email):
    admin = make_player("admin", is_admin=True)
    member = make_player("nina", email=email, confirmed=False)
    assert refusal(Api(admin).request("PUT", "moderation/moderators/nina/")) == (409, "no_way_in")
    form = {"name": "nina", "is_admin": "on"}
    page = pages(admin).post(f"/admin/accounts/player/{member.pk}/change/", form)
    assert "choose a password first" in page.text
    member.set_password(PASSWORD)
    member.save()
    assert Api(admin).request("PUT", "moderation/moderators/nina/").status_code < 300


def test_a_mistyped_address_that_is_dropped_opens_nothing(mail):
    member, stranger = make_player("nina", email="typo@example.org", confirmed=False), Client()
    form = {"email": "typo@example.org"}
    stranger.post("/accounts/password/reset/", form)
    stranger.post("/accounts/login/code/", form)
    reset, code = mail("typo@example.org")
    addresses.drop_unconfirmed(player=member)
    stranger.post("/accounts/login/code/confirm/", {"code": code_in(code.body)})
    assert signed_in_as(stranger) is None
    assert "no longer works" in stranger.get(link_in(reset.body), follow=True).text
    stranger.post("/accounts/password/reset/", form)
    assert len(mail("typo@example.org")) == 2


def test_a_club_with_no_mail_promises_none(no_mail):
    visitor, member, form = Client(), Client(), {"email": "ivan@example.org"}
    seen = [visitor.get(f"/accounts/{page}/") for page in ("signup", "login")]
    seen += [visitor.get("/in/spent/")]
    seen += [member.get(sign_up("Иван", client=member, next="/settings/")["Location"])]
    change = {"email": "new@example.org", "action_add": ""}
    told = [member.post("/accounts/email/", change, follow=True)]
    for page in ("/accounts/password/reset/", "/accounts/login/code/"):
        told += [visitor.get(page), visitor.post(page, form, follow=True)]
    promise = r"(?i)have written|(will|can) mail|on its way|mail me|your mail|send the|your turn\."
    assert [found for page in seen + told for found in re.findall(promise, page.text)] == []
    assert all("sends no mail" in page.text for page in told)
