"""An invitation that leads to no match says why, to whoever needs to know."""

import pytest

from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from ginclub.notices.models import Notice
from lobby.invitations.offers import decline
from lobby.invitations.rematches import ask_for_rematch
from lobby.models import OrphanedInvitation
from lobby.notices import word_declined
from lobby.tasks import forget_invitations
from tests.harness.players import Api, make_player, pages, refusal
from tests.harness.words import finished
from tests.lobby.offers import listed, offer, rows, sit, stamp


def told(player):
    notices = Notice.objects.filter(player=player, writer="lobby.declined", channel="mail")
    return [word_declined(player, notice.facts).subject for notice in notices]


def test_the_host_is_told_of_a_decline_once(north, south, clock):
    invitation, news = offer(north, opponent=south), "south has declined your invitation"
    before = stamp(north)
    for _ in range(2):
        assert Api(south).post(f"invitations/{invitation.pk}/decline/").status_code == 200
    assert told(north) == [news]
    assert stamp(north) != before
    for path in ("/lobby/sent/", invitation.get_absolute_url()):
        assert news in pages(north).get(path).text
    assert rows(south) == listed(north, "invitations/") == []
    clock.run(days=7)
    assert rows(north) == []


def test_the_host_is_told_of_a_declined_rematch(north, south, clock):
    match, news = finished(north, south), "south has declined the rematch"

    def declined(player):
        by_api = Api(player).get(f"matches/{match.pk}/rematch/").json()["declined"]
        assert ("has declined" in pages(player).get(match.get_absolute_url()).text) is by_api
        return by_api

    decline(invitation_id=ask_for_rematch(match_id=match.pk, player=north).pk, player=south)
    assert told(north) == [news]
    assert (declined(north), declined(south)) == (True, False)
    clock.run(minutes=1)
    ask_for_rematch(match_id=match.pk, player=north)
    assert not declined(north)


def why_not(player, invitation):
    """The same by the API, on its page and after a tap on a page that was left open."""
    error = Api(player).get(f"invitations/{invitation.pk}/").json()["error"]
    browser, path = pages(player), invitation.get_absolute_url()
    verbs = ("accept", "decline", "withdraw", "meanwhile")
    taps = [browser.post(f"{path}{verb}/", follow=True) for verb in verbs]
    for page in (browser.get(path), *taps):
        assert (page.status_code, error["code"]) == (404, "not_found")
        assert f"<h1>{error['message']}</h1>" in page.text
    return error["message"]


@pytest.mark.parametrize("host_leaves", [True, False])
def test_an_invitation_says_that_its_other_side_has_left(north, south, clock, host_leaves):
    invitation = offer(north, opponent=south)
    leaver, other = (north, south) if host_leaves else (south, north)
    delete_account(player=leaver, typed_name=leaver.name)
    assert "has left the club" in why_not(other, invitation)
    clock.run(days=31)
    forget_invitations()
    assert not OrphanedInvitation.objects.exists()
    assert "no such invitation" in why_not(other, invitation)


def test_an_invitation_for_another_account_says_so_and_names_nobody(north, south):
    invitation, east = offer(north, opponent=south), make_player("east")
    assert "for another account" in why_not(east, invitation)
    browser, path = pages(east), invitation.get_absolute_url()
    page = browser.get(path).text
    assert "north" not in page
    assert "south" not in page
    assert f'name="next" value="{path}"' in page
    signed_out = browser.post("/accounts/logout/", {"next": path}, follow=True)
    assert signed_out.redirect_chain[-1][0] == f"/accounts/login/?next={path}"


def test_who_must_confirm_their_address_starts_no_match(north, south):
    theirs, others = offer(north, public=True), offer(south, public=True)
    Player.objects.filter(pk=north.pk).update(must_confirm=True)
    assert refusal(Api(north).post("invitations/")) == (403, "unconfirmed")
    assert refusal(sit(north, others)) == (403, "unconfirmed")
    assert theirs.pk not in rows(south) + listed(south, "tables/")


def test_the_deal_of_the_day_has_no_rematch(north):
    api = Api(north)
    match_id = api.post("daily/").json()["match"]
    whose_turn = "my-turn" if api.get(f"matches/{match_id}/").json()["legal"] else "waiting"
    assert "Deal of the day" in pages(north).get(f"/lobby/{whose_turn}/").text
    api.post(f"matches/{match_id}/moves/", {"action": "resign"})
    assert refusal(api.post(f"matches/{match_id}/rematch/")) == (409, "one_try")
    assert "/rematch/" not in pages(north).get(f"/matches/{match_id}/").text
