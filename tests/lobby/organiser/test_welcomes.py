"""How a member who was added first gets in."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import reachable_at
from tests.ginclub.accounts.visitors import PASSWORD, code_in, sign_in, signed_in_as
from tests.harness.players import Api, pages, refusal
from tests.lobby.organiser.giving import give, send_form


def test_welcomes_wait_for_mail_and_for_the_organisers_word(admin, settings, sent):
    settings.GINCLUB_LOCAL_MAIL, api, browser = True, Api(admin), pages(admin)
    page = give(browser, "Нина,nina@example.org\nЗина,zona@example.org\nИя,i@example.org\nЛев")
    assert "sends no mail yet" in page.text
    assert len(send_form(page, add="").context["slips"]) == 4
    mended = browser.post("/organiser/members/Зина/", {"email": "zina@example.org"}, follow=True)
    assert "The address is saved" in mended.text
    pages(Player.objects.named("Ия"))
    assert refusal(api.post("organiser/welcomes/")) == (409, "no_mail")
    assert "Send them a welcome" not in browser.get("/organiser/").text
    settings.GINCLUB_LOCAL_MAIL = False
    assert ("2 members have an address" in browser.get("/organiser/").text, sent()) == (True, [])
    assert "2 welcomes are on" in browser.post("/organiser/welcomes/", follow=True).text
    assert api.post("organiser/welcomes/").json() == {"sent": 0}
    assert sorted(mail.to[0] for mail in sent()) == ["nina@example.org", "zina@example.org"]


def test_a_mistyped_address_opens_nothing_once_it_is_mended(admin, sent):
    api = Api(admin)
    api.post("organiser/newcomers/", {"text": "Нина,nona@example.org"})
    welcome = re.search(r"/in/\S+", sent()[0].body)[0]
    api.post("organiser/members/Нина/address/", {"email": "nina@example.org"})
    for asking in ("password/reset", "login/code"):
        Client().post(f"/accounts/{asking}/", {"email": "nona@example.org"})
    assert not [mail for mail in sent() if "nona" in mail.to[0] and "Нина" in mail.body]
    assert (reachable_at("nona@example.org"), Client().post(welcome).status_code) == ([], 404)


def came_by_a_link(api):
    api.post("organiser/newcomers/", {"text": "Нина,nona@example.org"})
    link = api.post("organiser/members/Нина/help/", {"form": "link"}).json()["url"]
    return Client().post(urlsplit(link).path).client


def mend(api, sent):
    api.post("organiser/members/Нина/address/", {"email": "nina@example.org"})
    return {mail.to[0]: mail.body for mail in sent()}


def test_nor_does_it_if_she_has_come_in_by_a_link_meanwhile(admin, sent):
    phone = came_by_a_link(api := Api(admin))
    sent()
    assert "mailed to <b>nona@" in phone.post("/accounts/logout/", follow=True).text
    mails = mend(api, sent)
    assert (list(mails), reachable_at("nona@example.org")) == (["nina@example.org"], [])
    Client().post(re.search(r"/in/\S+", mails["nina@example.org"])[0])
    assert signed_in_as(phone) == "Нина"
    phone.post("/accounts/logout/")
    assert signed_in_as(phone) is None


def test_an_address_that_has_let_her_in_stays_until_she_opens_the_new_link(admin, sent):
    came_by_a_link(api := Api(admin))
    sent()
    laptop = Client().post("/accounts/login/code/", {"email": "nona@example.org"}).client
    laptop.post("/accounts/login/code/confirm/", {"code": code_in(sent()[-1].body)})
    assert signed_in_as(laptop) == "Нина"
    assert "nona@example.org" in mend(api, sent)
    assert reachable_at("nona@example.org")


def test_a_stranger_who_opened_her_welcome_is_shut_out_when_she_comes(admin, sent):
    api = Api(admin)
    api.post("organiser/newcomers/", {"text": "Нина,nona@example.org"})
    stranger = Client().post(re.search(r"/in/\S+", sent()[0].body)[0]).client
    stranger.post("/accounts/password/set/", {"password1": PASSWORD})
    token = Api(Player.objects.named("Нина"))
    assert signed_in_as(stranger) == signed_in_as(sign_in("Нина").client) == "Нина"
    link = re.search(r"/in/\S+", mend(api, sent)["nina@example.org"])[0]
    assert "Every other device is signed out" in Client().get(link).text
    assert signed_in_as(Client().post(link).client) == "Нина"
    assert signed_in_as(stranger) is signed_in_as(sign_in("Нина").client) is None
    assert (token.get("me/").status_code, reachable_at("nona@example.org")) == (401, [])


def test_the_welcome_is_in_the_clubs_language_and_lasts_14_days(admin, settings, clock, sent):
    settings.LANGUAGE_CODE = "ru"
    text = "Нина,nina@example.org\nЗина,zina@example.org"
    Api(admin, **{"Accept-Language": "en"}).post("organiser/newcomers/", {"text": text})
    mails = sorted(sent(), key=lambda mail: mail.to)
    assert all("Добро пожаловать" in mail.subject for mail in mails)
    ninas, zinas = (re.search(r"/in/\S+", mail.body)[0] for mail in mails)
    clock.run(days=13, hours=23)
    browser = Client()
    assert (browser.get(ninas).status_code, signed_in_as(browser)) == (200, None)
    browser.post(ninas)
    assert signed_in_as(browser) == "Нина"
    assert browser.post("/settings/export/").status_code == 200
    assert (browser.get(ninas)["Location"], Client().post(ninas).status_code) == ("/", 404)
    clock.run(hours=1)
    assert Client().post(zinas).status_code == 404


@pytest.mark.parametrize(("is_set", "offered"), [(False, "ru"), (True, "en")])
def test_a_club_with_no_language_set_welcomes_in_its_organisers(
    admin, settings, sent, is_set, offered
):
    settings.GINCLUB_LANGUAGE_IS_SET = is_set
    Player.objects.update(language="ru")
    browser = pages(admin)
    preview = give(browser, "Нина,nina@example.org")
    assert re.findall(r'value="(\w+)" lang="\w+" selected', preview.text) == [offered]
    send_form(preview, add="", language="ru")
    Api(admin).post("organiser/newcomers/", {"text": "Зина,z@example.org", "language": "ru"})
    assert ["Добро пожаловать" in mail.subject for mail in sent()] == [True, True]


def test_a_member_with_only_a_slip_is_not_locked_out_unawares(admin):
    Api(admin).post("organiser/newcomers/", {"text": "Nina"})
    nina, appointing = Player.objects.named("Nina"), {"name": "Nina"}
    assert "choose a password first" in pages(admin).post("/desk/moderators/", appointing).text
    assert "only the organiser could let you" in pages(nina).get("/accounts/logout/").text
    nina.set_password("a long new password")
    nina.save()
    assert "only the organiser could let you" not in pages(nina).get("/accounts/logout/").text
    assert pages(admin).post("/desk/moderators/", appointing).status_code == 302
    assert Api(admin).get("organiser/slips/").json()["results"] == []
