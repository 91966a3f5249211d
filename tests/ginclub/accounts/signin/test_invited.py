"""An invitation survives every way into the club."""

import html
import re

import pytest
from django.test import Client

from games.models import Match
from ginclub.accounts.signin.addresses import is_confirmed
from tests.ginclub.accounts.visitors import PASSWORD, code_in, link_in, sign_up, signed_in_as
from tests.harness.players import Api


@pytest.fixture
def invitation(north):
    return f"/invitations/{Api(north).post('invitations/', {}).json()['id']}/"


def follow(client, page, door):
    [link, *_others] = re.findall(rf'href="(/accounts/{door}/(?:\?[^"]*)?)"', page.text)
    return client.get(html.unescape(link))


def submit(client, page, **form):
    return client.post(page.wsgi_request.get_full_path(), form, follow=True)


@pytest.mark.parametrize("policy", ["open", "invitation"])
def test_a_newcomer_sits_down_before_confirming(client, invitation, settings, policy):
    settings.GINCLUB_SIGNUP = policy
    page = follow(client, follow(client, client.get(invitation), "login"), "signup")
    page = submit(client, page, username="north", email="ivan@example.org", password1=PASSWORD)
    page = submit(client, page, username="Иван", email="ivan@example.org", password1=PASSWORD)
    assert page.request["PATH_INFO"] == invitation
    client.post(f"{invitation}accept/")
    guest = Match.objects.running().get().guest
    assert (guest.name, is_confirmed(guest)) == ("Иван", False)


def test_a_private_club_takes_nobody_without_an_open_invitation(invitation, settings, south):
    settings.GINCLUB_SIGNUP = "invitation"
    Api(south).post(f"{invitation[1:]}accept/")
    for to in ("", "/settings/", "/invitations/unknown/", invitation):
        assert sign_up("ivan", next=to).status_code == 403


def test_it_survives_a_forgotten_password(client, invitation, south, mail):
    page = follow(client, follow(client, client.get(invitation), "login"), "password/reset")
    assert "Check your mail" in submit(client, page, email=south.email).text
    phone = Client()
    page = phone.get(link_in(mail(south.email)[-1].body), follow=True)
    assert submit(phone, page, password1=PASSWORD).request["PATH_INFO"] == invitation
    assert signed_in_as(phone) == "south"


def test_it_survives_a_code_that_has_lapsed(client, invitation, south, mail, clock):
    page = follow(client, follow(client, client.get(invitation), "login"), "login/code")
    page = submit(client, page, email=south.email)
    code = code_in(mail(south.email)[-1].body)
    clock.run(minutes=11)
    page = submit(client, page, code=code)
    assert "Ask for a new one" in page.text
    submit(client, page, email=south.email)
    letter = mail(south.email)[-1].body
    assert "in the browser that asked" in Client().get(link_in(letter), follow=True).text
    page = submit(client, client.get(link_in(letter)), code=code_in(letter))
    assert (page.request["PATH_INFO"], signed_in_as(client)) == (invitation, "south")
