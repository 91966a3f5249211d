"""Real threads, each with its own connection to the database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.models import Match
from lobby.models import Invitation
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, make_player
from tests.lobby.offers import offer

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*calls):
    """Each call is a player, a path and perhaps a body."""
    everyone_ready = Barrier(len(calls), timeout=60)

    def post(api, *request):
        try:
            connection.ensure_connection()
            everyone_ready.wait()
            return api.post(*request)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        futures = [pool.submit(post, Api(player), *request) for player, *request in calls]
    return [future.result() for future in futures]


def test_of_several_who_accept_at_once_one_is_seated(north):
    guests = [make_player(f"guest{number}") for number in range(4)]
    for played in range(1, 4):
        path = f"invitations/{offer(north).pk}/accept/"
        answers = at_once(*((guest, path) for guest in guests))
        assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
        assert sum("already taken" in answer.text for answer in answers) == 3
        assert Match.objects.count() == played


def test_an_invitation_is_either_accepted_or_withdrawn(north, south):
    for _ in range(4):
        invitation = offer(north)
        path = f"invitations/{invitation.pk}"
        answers = at_once((south, f"{path}/accept/"), (north, f"{path}/withdraw/"))
        invitation.refresh_from_db()
        outcome = (*(answer.status_code for answer in answers), invitation.state)
        assert outcome in {(201, 409, "accepted"), (409, 200, "withdrawn")}


def test_two_accept_each_others_invitations_without_a_deadlock(north, south):
    calls = [(north, offer(south)), (south, offer(north))]
    answers = at_once(*((guest, f"invitations/{one.pk}/accept/") for guest, one in calls))
    assert [answer.status_code for answer in answers] == [201, 201]


def test_those_who_seek_a_partner_at_once_find_each_other():
    at_once(*((make_player(f"seeker{number}"), "tables/find/") for number in range(4)))
    assert Match.objects.count() == Invitation.objects.count() == 2


def test_two_who_ask_for_a_rematch_at_once_get_one(north, south):
    path = f"matches/{resign(new_match(north, south), north).pk}/rematch/"
    answers = at_once((north, path), (south, path), (north, path), (south, path))
    assert {answer.status_code for answer in answers} == {201}
    assert Match.objects.running().count() == Invitation.objects.count() == 1


def test_invitations_made_at_once_never_share_a_secret(north):
    answers = at_once(*[(north, "invitations/")] * 4)
    assert len({answer.json()["commitment"] for answer in answers}) == 4
