import re

import pytest
from django.db import transaction

from ginclub.notices.tasks import send_due_mail
from lobby.invitations.offers import withdraw_all
from lobby.members.blocks import block, is_blocked
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, make_player, pages, refusal
from tests.lobby.offers import listed, offer, rows, sit, stamp, status


@pytest.mark.parametrize("north_blocks", [True, False])
def test_neither_sees_or_takes_the_others_tables(north, south, north_blocks):
    table, link = offer(north, public=True), offer(north)
    player, other = (north, south) if north_blocks else (south, north)
    block(player=player, other=other)
    assert listed(south, "tables/") == rows(south) == []
    assert refusal(sit(south, table)) == refusal(sit(south, link)) == (409, "withdrawn")
    assert Api(south).post("tables/find/").json()["match"] is None
    assert table.pk in listed(make_player("east"), "tables/")


def test_a_blocked_players_invitation_seems_sent_and_never_arrives(north, south, mailoutbox):
    block(player=north, other=south)
    before = stamp(north)
    invitation = offer(south, opponent=north)
    send_due_mail()
    assert (status(invitation, south), rows(south)) == ("open", [invitation.pk])
    assert (listed(north, "invitations/"), rows(north), mailoutbox) == ([], [], [])
    assert stamp(north) == before


def test_a_block_looks_byte_for_byte_like_withdrawn_invitations(north, south, clock):
    match = resign(new_match(north, south), north)
    theirs = [offer(north, public=True), offer(north), offer(north, opponent=south)]
    every = [*theirs, offer(south, opponent=north), offer(south, public=True)]
    browser, api = pages(south), Api(south)
    on_pages = ["/", "/players/north/", "/settings/blocked/", "/new/?opponent=north"]
    on_pages += [one.get_absolute_url() for one in (match, *every)]
    in_the_api = ["tables/", "invitations/", "blocks/", "players/north/"]
    in_the_api += [f"matches/{match.pk}/rematch/", *(f"invitations/{one.pk}/" for one in every)]

    def seen_after(change):
        with transaction.atomic():
            change()
            answers = [*map(browser.get, on_pages), *map(api.get, in_the_api)]
            answers += [api.post(f"invitations/{one.pk}/accept/") for one in theirs]
            answers += [browser.post("/settings/export/")]
            transaction.set_rollback(True)
        return [(one.status_code, re.sub(r'"\w{64}"', "CSRF", one.text)) for one in answers]

    blocked = seen_after(lambda: block(player=north, other=south))
    assert blocked == seen_after(lambda: withdraw_all(player=north))
    assert blocked != seen_after(lambda: None)


def test_a_hidden_table_stays_withdrawn_when_someone_else_takes_it(north, south, clock):
    east, earlier, later = make_player("east"), offer(north), offer(north, public=True)
    sit(east, earlier)
    clock.run(minutes=1)
    block(player=north, other=south)
    before = stamp(south)
    clock.run(minutes=1)
    sit(east, later)
    seen = Api(south).get(f"invitations/{later.pk}/").json()
    assert (seen["status"], seen["match"], stamp(south)) == ("withdrawn", None, before)
    assert status(earlier, south) == "accepted"


def test_the_blocker_is_told_why_they_cannot_invite(north, south):
    block(player=north, other=south)
    refused = Api(north).post("invitations/", {"opponent": "south"})
    assert refusal(refused) == (409, "you_block_them")


def test_a_match_under_way_goes_on(north, south):
    match = new_match(north, south)
    block(player=north, other=south)
    assert play_turn(match).turn == 1


def test_blocking_through_the_api(north, south):
    api = Api(north)
    assert [api.request("PUT", "blocks/SOUTH/").status_code for _ in range(2)] == [204, 204]
    assert api.get("blocks/").json() == {
        "results": [{"name": "south", "is_program": False}],
        "next": None,
    }
    assert Api(south).request("DELETE", "blocks/north/").status_code == 204
    assert is_blocked(north, south)
    assert api.request("DELETE", "blocks/south/").status_code == 204
    assert not is_blocked(north, south)
    for name, expected in {"north": 400, "nobody": 404, "a%00b": 400}.items():
        assert api.request("PUT", f"blocks/{name}/").status_code == expected


def test_blocking_on_the_pages(north, south):
    browser = pages(north)
    assert "You have blocked nobody." in browser.get("/settings/blocked/").text
    for name, why in {"suoth": "Nobody in the club", "north": "cannot block yourself"}.items():
        refused = browser.post("/settings/blocked/", {"name": name})
        assert (refused.status_code, why in refused.text) == (400, True)
        assert f'value="{name}"' in refused.text
    blocked = browser.post("/settings/blocked/", {"name": "South"}, follow=True)
    assert "/players/south/unblock/" in blocked.text
    assert browser.get("/players/south/unblock/").status_code == 405
    browser.post("/players/south/unblock/")
    assert not is_blocked(north, south)
