from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone
from rest_framework.request import Request

from games.models import Match
from games.play.moves import play_move
from games.rules.entries import Action
from ginclub.api import lists
from tests.harness.matches import new_match, play
from tests.harness.players import Api, refusal

pytestmark = pytest.mark.both_databases


@pytest.fixture(autouse=True)
def _pages_of_three():
    with mock.patch.object(lists.page_of, "__defaults__", (3, None)):
        yield


def follow(api, path, each=lambda row: None):
    seen, url = [], f"/api/v1/{path}"
    while url:
        page = api.client.get(url).json()
        for row in page["results"]:
            seen.append(row["id"])
            each(row)
        url = page["next"]
    return seen


def test_a_client_that_plays_each_page_is_shown_every_turn(north, south):
    waiting = [new_match(north, south).pk for _ in range(8)]

    def take_the_turn(row):
        if row["legal"]:
            play(Match(pk=row["id"]), "pass")

    assert follow(Api(north), "matches/", take_the_turn)[:8] == waiting
    assert not Match.objects.waiting_for(north)


def test_rows_that_tie_or_hold_nulls_each_come_once_and_in_order(clock, north, south):
    matches = [new_match(north, south) for _ in range(11)]
    for match in matches[:2]:
        play(match, "pass")
    for match in matches[2:7]:
        play_move(match_id=match.pk, player=north, version=None, action=Action.RESIGN)
    Match.objects.filter(pk=matches[3].pk).update(ended_at=timezone.now() + timedelta(hours=1))
    in_order = [match.pk for match in Match.objects.by_urgency(north)]
    assert follow(Api(north), "matches/") == in_order
    assert follow(Api(north), "matches/?offset=2") == in_order[2:]


def test_a_plain_list_has_cursors_too(rf, db):
    seen, url = [], "/numbers/?offset=1"
    while url:
        page = lists.page_of(Request(rf.get(url)), range(8), list).data
        seen, url = [*seen, *page["results"]], page["next"]
    assert seen == [1, 2, 3, 4, 5, 6, 7]


def test_a_cursor_from_elsewhere_is_refused(north, south):
    for _ in range(4):
        new_match(north, south)
    query = Api(north).get("matches/").json()["next"].partition("?")[2]
    for path in (f"invitations/?{query}", "matches/?cursor=3"):
        assert refusal(Api(north).get(path)) == (400, "malformed")
