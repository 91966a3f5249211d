"""A turn of several days, by agreement."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match
from lobby.models import Invitation
from tests.harness.matches import fresh, resign, sit_down
from tests.harness.players import Api, exported, make_player, pages, refusal


@pytest.mark.parametrize("days", [1, 2, 3, 7])
def test_the_limit_is_so_many_of_the_clubs_days_and_a_rematch_keeps_it(
    north, south, settings, days
):
    settings.GINCLUB_DAILY_SECONDS = 100
    seen = sit_down(Api(north), Api(south), turn_days=days)
    assert seen["limit"] == 100 * days
    resign(Match.objects.get(), north)
    offered, accepted = (Api(one).post(f"matches/{seen['id']}/rematch/") for one in (south, north))
    assert (offered.json()["turn_days"], offered.json()["limit"]) == (days, 100 * days)
    assert Match.objects.get(pk=accepted.json()["match"]).limit == 100 * days
    assert exported(north)["invitations"][0]["turn_days"] == days


@pytest.mark.parametrize("days", [0, 4, 8, -1, 1.5, True, "week", [2]], ids=str)
def test_any_other_number_of_days_is_refused(north, days):
    answer = Api(north).post("invitations/", {"turn_days": days})
    assert answer.status_code == 400
    assert "1, 2, 3 or 7 days" in answer.json()["error"]["message"]


def test_a_live_match_has_no_days(north):
    answer = Api(north).post("invitations/", {"pace": "live", "turn_days": 2})
    assert refusal(answer) == (400, "no_days_when_live")
    assert not Invitation.objects.exists()


def test_a_seeker_gets_only_a_table_with_the_same_days(north, south):
    table = Api(north).post("invitations/", {"public": True, "turn_days": 3}).json()
    assert Api(south).post("tables/find/", {"flexible": True}).json()["match"] is None
    assert (
        Api(make_player("east")).post("tables/find/", {"turn_days": 3}).json()["id"] == table["id"]
    )


def test_the_guest_reads_the_days_in_the_mail_and_on_the_page(north, south, sent):
    made = Api(north).post("invitations/", {"opponent": "south", "turn_days": 7}).json()
    for text in (sent()[0].body, pages(south).get(made["url"]).text):
        assert "7 days a turn" in text
        assert "24 hours" not in text


def test_the_reminder_and_a_gift_go_by_the_agreed_days(north, south, clock, sent):
    sit_down(Api(north), Api(south), turn_days=3)
    match = Match.objects.get()
    assert match.deadline == timezone.now() + timedelta(days=3)
    clock.run(days=2)
    assert [mail.subject[:9] for mail in sent()] == ["Your turn"]
    clock.run(hours=10)
    assert [mail.subject[:19] for mail in sent()] == ["Time is running out"]
    waiting = match.player_at(1 - match.turn)
    assert "24 hours" not in pages(waiting).get(match.get_absolute_url()).text
    Api(waiting).post(f"matches/{match.pk}/gift/")
    assert fresh(match).deadline == match.deadline + timedelta(days=3)
