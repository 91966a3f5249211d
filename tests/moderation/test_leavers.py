"""A sanctioned player deletes their account, and signs up again through the real pages."""

import json
import re

import pytest
from django.test import Client

from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from lobby.members.blocks import block, has_blocked
from moderation.models import Leaver, Sanction
from moderation.tasks import erase_closed_cases
from tests.harness.players import Api, make_player, pages, refusal
from tests.moderation.complaints import appeal, hear, reloaded, sanctioned

NOTE = "leaving does not end it"


def leave(player):
    delete_account(player=player, typed_name=player.name)


def sign_up(address=" South@Example.ORG "):
    browser, password = Client(), "a long enough phrase"
    form = {"username": "newcomer", "email": address, "password1": password}
    assert browser.post("/accounts/signup/", form).status_code == 302
    return browser, Player.objects.get(name="newcomer")


def confirm(browser, letters):
    [link] = re.findall(r"/accounts/confirm-email/\S+", "".join(one.body for one in letters))
    browser.post(link)


def invite(player):
    return Api(player).post("invitations/", {})


def test_the_sanction_and_the_blocks_come_back_with_the_address(
    match, north, south, moderator, mail
):
    west, browser = make_player("west"), pages(south)
    assert NOTE not in browser.get("/settings/delete/").text
    until = sanctioned(match, moderator, "suspend").until
    block(player=north, other=south)
    block(player=south, other=west)
    assert NOTE in browser.get("/settings/delete/").text
    leave(south)
    assert "south" not in json.dumps(list(Leaver.objects.values()), default=str)

    browser, newcomer = sign_up()
    assert invite(newcomer).status_code == 403
    assert not newcomer.is_suspended
    assert not has_blocked(player=north, other=newcomer)
    confirm(browser, mail())
    newcomer = reloaded(newcomer)
    assert (newcomer.suspended_until, newcomer.must_confirm) == (until, False)
    assert refusal(invite(newcomer)) == (403, "suspended")
    assert has_blocked(player=north, other=newcomer)
    assert has_blocked(player=newcomer, other=west)
    assert [letter.subject for letter in mail()] == ["A moderator’s decision: suspension"]
    assert Leaver.objects.get().player == newcomer
    assert Sanction.objects.get().may_appeal


def test_leaving_gives_no_second_appeal(match, south, moderator, admin):
    hear(appeal(sanctioned(match, admin, "ban")), moderator, "denied")
    leave(south)
    again = make_player("again", email=south.email)
    assert reloaded(again).is_banned
    assert not Sanction.objects.get().may_appeal


@pytest.mark.parametrize(("kind", "days"), [("mute", 7), ("suspend", 30), ("ban", 365)])
def test_the_hash_goes_when_its_time_is_up(match, south, admin, clock, kind, days):
    sanctioned(match, admin, kind)
    leave(south)
    clock.run(days=days, seconds=-1)
    newcomer = make_player("newcomer", email=south.email, confirmed=False)
    erase_closed_cases()
    assert reloaded(newcomer).must_confirm
    clock.run(seconds=1)
    erase_closed_cases()
    assert not Leaver.objects.exists()
    assert invite(newcomer).status_code == 201


def test_nothing_is_kept_of_a_warning_or_a_lifted_ban(match, north, south, admin, moderator):
    sanctioned(match, admin, "warning")
    leave(south)
    spammer = make_player("spammer")
    ban(admin, spammer)
    addresses.confirm(player=spammer, address="other@example.org")
    hear(appeal(Sanction.objects.get()), moderator, "granted")
    assert not Leaver.objects.exists()


def ban(admin, player):
    body = {"kind": "ban", "reason": "Spam"}
    assert Api(admin).post(f"moderation/players/{player.name}/sanctions/", body).status_code == 201


@pytest.mark.parametrize("leaves", [True, False])
@pytest.mark.parametrize("changes", [True, False])
def test_an_unconfirmed_address_must_be_confirmed_and_brings_no_ban(admin, mail, leaves, changes):
    spammer = make_player("south", confirmed=False)
    ban(admin, spammer)
    if changes:
        pages(spammer).post("/accounts/email/", {"email": "other@example.org", "action_add": ""})
    if leaves:
        leave(spammer)
    mail()
    browser, newcomer = sign_up()
    assert refusal(invite(newcomer)) == (403, "unconfirmed")
    confirm(browser, mail())
    assert invite(newcomer).status_code == 201


@pytest.mark.parametrize("leaves", [True, False])
def test_a_ban_stays_with_an_address_that_was_changed_after_it(admin, south, mail, clock, leaves):
    ban(admin, south)
    addresses.confirm(player=south, address="other@example.org")
    clock.run(days=400)
    erase_closed_cases()
    if leaves:
        leave(south)
    browser, newcomer = sign_up()
    assert refusal(invite(newcomer)) == (403, "unconfirmed")
    confirm(browser, mail())
    assert reloaded(newcomer).is_banned


@pytest.mark.parametrize("typed_first", [True, False])
def test_nobody_gets_a_strangers_address_banned(admin, mail, typed_first):
    stranger = "south@example.org"
    spammer = make_player("spammer", email=stranger if typed_first else "", confirmed=False)
    ban(admin, spammer)
    if not typed_first:
        pages(spammer).post("/accounts/email/", {"email": stranger, "action_add": ""})
    addresses.confirm(player=spammer, address=stranger)  # as its owner's reset does
    leave(spammer)
    mail()
    browser, owner = sign_up()
    confirm(browser, mail())
    assert invite(owner).status_code == 201
