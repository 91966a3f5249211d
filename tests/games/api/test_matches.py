from datetime import timedelta

import pytest
from django.utils import timezone

from games import receivers
from games.clock.absences import book_absence
from games.live import stamps
from games.models import Match
from ginclub.accounts.models import Player
from ginclub.state import presence
from tests.harness.matches import new_match, play, resign
from tests.harness.players import Api, exported
from tests.harness.work import copies, queries_of

pytestmark = pytest.mark.usefixtures("clock")


def listed(api, query):
    return [match["id"] for match in api.get(f"matches/?{query}").json()["results"]]


def test_the_list_is_filtered_by_status_and_turn(north, south):
    mine, theirs = new_match(north, south), new_match(south, north)
    ended, api = resign(new_match(north, south), north), Api(north)
    assert listed(api, "status=&turn=") == [mine.pk, theirs.pk, ended.pk]
    assert listed(api, "status=Active") == [mine.pk, theirs.pk]
    assert listed(api, "status=finished") == [ended.pk]
    assert listed(api, "turn=mine") == [mine.pk]
    assert listed(api, "turn=mine&status=finished") == []
    assert listed(api, "offset=2") == [ended.pk]
    for query in ("status=over", "turn=theirs"):
        assert api.get(f"matches/?{query}").status_code == 400


@pytest.mark.parametrize("query", ["", "?turn=mine"])
def test_a_client_that_plays_the_first_page_and_follows_next_misses_no_turn(north, south, query):
    copies(new_match(north, south), [{}] * 119)
    api = Api(north)
    first = api.get(f"matches/{query}").json()
    played = {match["id"] for match in first["results"]}
    Match.objects.filter(pk__in=played).update(turn=1, deadline=timezone.now() + timedelta(days=2))
    following = {match["id"] for match in api.client.get(first["next"]).json()["results"]}
    assert (len(played), len(following - played)) == (100, 20)


@pytest.mark.parametrize(("on_timeout", "counts"), [("pass", True), ("forfeit", False)])
def test_a_partner_is_away_only_where_an_absence_counts(north, south, on_timeout, counts):
    match = new_match(north, south, on_timeout=on_timeout)
    book_absence(player=south, days=2)
    back_at = Api(north).get(f"matches/{match.pk}/partner/").json()["back_at"]
    assert back_at == ("2027-01-06T12:00:00Z" if counts else None)


def test_in_a_daily_match_presence_is_shown_only_if_both_show_it(north, south, monkeypatch):
    match = play(new_match(north, south), "pass")
    monkeypatch.setattr(presence, "who_is_at", lambda places: {(south.pk, match.place)})
    monkeypatch.setattr(presence, "is_there", lambda *who_and_where: True)

    def shown():
        present = Api(north).get(f"matches/{match.pk}/partner/").json()["present"]
        return present, stamps([match.pk])[match.pk]

    assert shown() == (True, "version 2 seats 1")
    for shy in (north, south):
        Player.objects.update(shows_presence=True)
        Player.objects.filter(pk=shy.pk).update(shows_presence=False)
        assert shown() == (None, "version 2")


def test_an_export_reads_matches_a_batch_at_a_time_and_loses_none(north, south, monkeypatch):
    monkeypatch.setattr(receivers, "EXPORT_BATCH", 2)
    running = [new_match(north, south) for _ in range(3)]
    ended = [resign(new_match(north, south), north).pk for _ in range(5)]
    records = receivers.export(north)["records"]
    assert len(queries_of(lambda: next(records))) == 2  # one batch, and one log
    resign(running[0], north)
    data = exported(north)
    assert {record["id"] for record in data["records"]} == {running[0].pk, *ended}
    assert {match["id"] for match in data["running_matches"]} == {one.pk for one in running[1:]}
