"""Sanctions, a private club, and leaving it."""

import json

import pytest

from games.models import Match
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from ginclub.notices.tasks import send_due_mail
from lobby.invitations.offers import withdraw
from lobby.members.blocks import block
from lobby.models import Block, Invitation
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.lobby.offers import USUAL_FORM, ban, listed, offer, rows, sit, suspend

NEWCOMER = {"username": "Вера", "email": "vera@example.org", "password1": "three of a kind"}


@pytest.mark.parametrize("sanction", [suspend, ban])
def test_a_barred_player_starts_no_match_by_any_way(north, south, sanction):
    match = resign(new_match(north, south), north)
    own, table = offer(north), offer(south, public=True)
    api, browser = Api(north), pages(north)
    sanction(north)
    both = [f"invitations/{table.pk}/accept/", f"matches/{match.pk}/rematch/"]
    for path in (*both, "invitations/", "tables/find/"):
        assert api.post(path).status_code == 403, path
    for path in (*both, "new/", "play/", "find/", f"invitations/{own.pk}/meanwhile/"):
        assert browser.post(f"/{path}", USUAL_FORM).status_code == 403, path
    assert (Match.objects.count(), Invitation.objects.count()) == (1, 2)


@pytest.mark.parametrize("sanction", [suspend, ban])
def test_a_barred_players_offers_are_gone_and_no_mail_invites_them(
    north, south, sanction, mailoutbox
):
    table = offer(north, public=True)
    sanction(north)
    assert listed(south, "tables/") == []
    assert refusal(sit(south, table)) == (409, "withdrawn")
    offer(south, opponent=north)
    send_due_mail()
    assert mailoutbox == []


def test_a_suspension_is_stated_in_place_of_the_button_and_ends_by_itself(north, south, clock):
    suspend(north)
    for path in ("/new/", "/play/", offer(south).get_absolute_url()):
        assert "You cannot start a new match until" in pages(north).get(path).text
    clock.run(days=30)
    assert Api(north).post("invitations/").status_code == 201


@pytest.mark.parametrize("policy", ["open", "invitation"])
def test_an_invitation_survives_signing_up_and_needs_no_confirmation(
    north, client, settings, policy
):
    settings.GINCLUB_SIGNUP = policy
    path = offer(north).get_absolute_url()
    signup = f"/accounts/signup/?next={path}"
    assert client.post(signup, NEWCOMER).url == path
    assert client.post(f"{path}accept/").url == Match.objects.get().get_absolute_url()
    assert not Player.objects.named("вера").emailaddress_set.get().verified


def test_only_an_open_link_lets_a_stranger_into_a_private_club(north, south, client, settings):
    settings.GINCLUB_SIGNUP = "invitation"
    assert "ask a member for an invitation link" in client.get("/").text
    gone = withdraw(invitation_id=offer(north).pk, player=north)
    others = [gone, offer(north, public=True), offer(north, opponent=south)]
    for path in ["", "/play/", "/invitations/none/", *(one.get_absolute_url() for one in others)]:
        assert client.post(f"/accounts/signup/?next={path}", NEWCOMER).status_code == 403, path
    assert Player.objects.count() == 2


def test_a_closed_club_offers_no_sign_up_even_with_a_link(north, client, settings):
    settings.GINCLUB_SIGNUP = "closed"
    path = offer(north).get_absolute_url()
    assert "/accounts/signup/" not in client.get("/").text + client.get(path).text
    assert client.post(f"/accounts/signup/?next={path}", NEWCOMER).status_code == 403


def test_the_export_holds_ones_own_invitations_and_blocks(north, south):
    sent, received = offer(north), offer(south, opponent=north)
    block(player=north, other=make_player("east"))
    block(player=make_player("west"), other=north)
    data = exported(player=north)
    assert [one["id"] for one in data["invitations"]] == [sent.pk, received.pk]
    assert data["blocked"] == ["east"]
    assert sent.secret not in json.dumps(data, default=str)


def test_leaving_takes_ones_invitations_and_blocks_along(north, south):
    table, east = offer(north, public=True), make_player("east")
    match_id = sit(south, offer(north)).json()["id"]
    offer(south, opponent=north)
    block(player=north, other=east)
    block(player=east, other=north)
    delete_account(player=north, typed_name="north")
    assert (Invitation.objects.count(), Block.objects.count()) == (0, 0)
    assert sit(south, table).status_code == 404
    assert rows(south) == [match_id]
    assert "A former member" in pages(south).get("/").text
