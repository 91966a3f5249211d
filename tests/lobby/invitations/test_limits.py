"""Each stated limit at its value, and one past it."""

import pytest
from django.db.models import F

from ginclub.accounts.membership.changes import delete_account
from ginclub.models import RateWindow
from ginclub.notices.models import Notice
from lobby.models import Invitation, OrphanedInvitation
from lobby.tasks import expire_invitations, forget_invitations
from tests.harness.players import Api, pages
from tests.harness.work import copies
from tests.lobby.offers import offer, rows, sit

pytestmark = pytest.mark.both_databases
AN_HOURS = 2000


def test_invitations_an_hour(north, settings):
    settings.GINCLUB_RATE_LIMITS = True
    offer(north)
    assert RateWindow.objects.update(spent=F("spent") + AN_HOURS - 2) == 1
    assert [Api(north).post("invitations/").status_code for _ in range(2)] == [201, 429]


def test_an_hours_invitations_are_listed_expired_and_forgotten(north, south, clock):
    copies(offer(south, opponent=north, pace="live"), [{}] * (AN_HOURS - 1))
    assert len(rows(north)) == 1
    assert len(rows(north, "/lobby/invited/?host=south&page=40")) == 50
    assert len(rows(south, "/lobby/sent/?page=40")) == 50
    clock.run(minutes=11)
    assert rows(north) == rows(south) == []
    expire_invitations()
    clock.run(days=31)
    forget_invitations()
    assert not Invitation.objects.exists()


def test_an_hours_invitations_go_with_their_host(north):
    copies(offer(north), [{}] * (AN_HOURS - 1))
    delete_account(player=north, typed_name="north")
    assert (Invitation.objects.count(), OrphanedInvitation.objects.count()) == (0, AN_HOURS)


def test_notices_from_one_host(north, south, settings):
    settings.GINCLUB_RATE_LIMITS = True
    places = [offer(south, opponent=north).place for _ in range(11)]
    assert set(Notice.objects.values_list("topic", flat=True)) == set(places[:10])
    assert len(rows(north, "/lobby/invited/?host=south")) == 11


@pytest.mark.parametrize(("length", "is_taken"), [(200, True), (201, False)])
def test_entropy_and_a_search(north, south, length, is_taken):
    text = "я" * length
    answers = [
        Api(north).post("invitations/", {"entropy": text}),
        sit(south, offer(north), entropy=text),
        pages(north).post("/play/", {"entropy": text}),
        pages(north).get("/members/", {"q": text}),
    ]
    assert [answer.status_code for answer in answers] == (
        [201, 201, 302, 200] if is_taken else [400] * 4
    )
