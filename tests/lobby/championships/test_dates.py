"""A stage ends on its date, and only an outage moves it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.utils import timezone

from games.clock.extensions import set_patience
from games.models import Match
from games.rules.variants import Rules
from ginclub.state import uptime
from ginclub.state.uptime import Uptime
from lobby.championships.actions.results import as_it_stood
from lobby.championships.actions.stages import advance_championships
from lobby.championships.models import Pairing
from lobby.ratings.lookup import rating_of
from tests.harness.matches import fresh, new_match, play_turn, resign
from tests.harness.players import Api, pages
from tests.lobby.championships.cup import Cup, audit, wait


def to_a_lead(match):
    while not any(match.position.sheet.games[0].points):
        match = play_turn(match)
    points = match.position.sheet.games[0].points
    return match, int(points[1] > points[0])


def test_at_the_date_a_match_counts_as_it_stood_and_plays_on_still_rated(clock):
    cup = Cup(3, stage_days=0.5, rules=Rules(target=500))
    match, leader = to_a_lead(cup.match(0, 1))
    score = list(match.position.sheet.games[0].points)
    assert (cup.meeting(match)["score"], cup.meeting(match)["result"]) == (score, None)

    clock.run(hours=12, seconds=1)
    resign(match, match.player_at(leader))  # too late to count, though the sweep has not come
    advance_championships()
    counted = cup.meeting(match)
    assert (counted["decided_by"], counted["result"][leader], counted["score"]) == (
        "date",
        1,
        score,
    )
    assert rating_of(cup.players[0]).matches == 1

    assert cup.read()["champion"] == match.player_at(leader).name
    unplayed = cup.match(0, 2)
    assert cup.meeting(unplayed)["result"] == [0, 0]
    assert (unplayed.is_running, unplayed.rated, unplayed.strict_clock) == (True, True, False)
    resign(unplayed, unplayed.host)
    assert cup.meeting(unplayed)["result"] == [0, 0]
    audit()
    Pairing.objects.filter(match=unplayed).update(points=[1, 0])
    with pytest.raises(CommandError):
        audit()


def test_a_leader_who_stalls_gets_a_half(clock):
    cup = Cup(3, stage_days=100, rules=Rules(target=500))
    match, leader = to_a_lead(cup.match(0, 1))
    while match.turn != leader:
        match = play_turn(match)
    clock.run(days=100)
    advance_championships()
    assert (cup.meeting(match)["decided_by"], cup.meeting(match)["result"]) == (
        "stalling",
        [0.5] * 2,
    )
    assert Pairing.objects.get(match=match).differences == [0, 0]
    audit()


def test_time_used_leaves_out_outages_and_a_first_turn_allows_three_limits(clock, north, south):
    match = new_match(north, south, in_championship=True, hands_at_once=5)
    clock.run(hours=2)
    clock.go_down(hours=30)
    clock.come_back()
    match = play_turn(match)
    wait(clock, hours=73)
    clock.run(hours=5)
    _, (host, guest) = as_it_stood(fresh(match), timezone.now(), Uptime())
    assert host == (True, timedelta(hours=2 + 5), timedelta(days=3 + 1))
    assert guest == (False, timedelta(hours=73), timedelta(days=3))


def test_only_an_outage_moves_the_date_and_the_notice_of_the_last_days(clock, sent):
    cup = Cup(3, stage_days=10)
    resign(cup.match(0, 1), cup.players[0])
    resign(cup.match(0, 2), cup.players[0])

    def last_days():
        advance_championships()
        return sorted(mail.to[0][:2] for mail in sent() if "the last three days" in mail.subject)

    clock.go_down(days=2)
    clock.come_back()
    assert cup.read()["stages"][0]["ends_at"] == "2027-01-16T12:00:00Z"
    clock.run(days=6, hours=23)
    assert last_days() == []
    clock.run(hours=1)
    assert last_days() == ["p1", "p2"]
    clock.run(days=2, hours=23)
    assert (last_days(), cup.read()["status"]) == ([], "running")
    clock.run(hours=1)
    assert (last_days(), cup.read()["status"]) == ([], "finished")
    assert cup.read()["stages"][0]["ends_at"] == "2027-01-16T12:00:00Z"


def test_days_away_lose_nothing_at_first_and_no_patience_helps(clock):
    cup = Cup(3)
    match = cup.match(0, 1)
    absent = match.turn
    set_patience(match=match, player=match.player_at(1 - absent), always_wait=True)
    wait(clock, days=2, hours=23)
    assert fresh(match).turn == absent
    wait(clock, hours=2)
    assert fresh(match).turn == 1 - absent
    play_turn(match)
    wait(clock, hours=25)
    assert (cup.meeting(match)["decided_by"], cup.meeting(match)["result"][absent]) == ("time", 0)


def test_a_staller_is_warned_once_by_mail_and_on_the_pages(clock, sent):
    cup = Cup(3, stage_days=100, rules=Rules(target=500))
    match, leader = to_a_lead(cup.match(0, 1))
    while match.turn != leader:
        match = play_turn(match)
    slow, prompt = match.player_at(leader), match.player_at(1 - leader)

    def warned(player):
        paths = (f"/{cup.path}", f"/matches/{match.pk}/options/")
        return ["You have used over twice" in pages(player).get(path).text for path in paths]

    def mailed():
        return [mail.to for mail in sent() if "slow play" in mail.subject]

    assert (warned(slow), mailed()) == ([False, False], [])
    clock.run(days=50)
    assert (warned(slow), warned(prompt)) == ([True, True], [False, False])
    assert mailed() == [[slow.email]]
    clock.run(days=10)
    assert mailed() == []


def test_a_turn_that_would_outlast_the_stage_shows_the_stages_end(clock, sent):
    cup = Cup(3, stage_days=4)
    clock.go_down(hours=1)
    clock.come_back()
    clock.run(days=2)
    match = play_turn(cup.match(0, 1))
    player = match.player_at(match.turn)

    def deadline():
        return Api(player).get(f"matches/{match.pk}/").json()["deadline"]

    def mails():
        return [mail.body for mail in sent() if mail.to == [player.email]]

    assert deadline() == cup.read()["stages"][0]["ends_at"] == "2027-01-08T13:00:00Z"
    table = pages(player).get(f"/matches/{match.pk}/").text
    assert 'data-deadline="2027-01-08T13:00:00Z"' in table
    assert "Make a play first" in table
    for other in Match.objects.exclude(pk=match.pk):
        resign(other, other.host)
    clock.run(hours=1)
    assert any("by 8 January, 13:00" in body for body in mails())
    clock.run(hours=38)
    assert any("by 8 January, 13:00" in body for body in mails())  # the reminder is in time

    wait(clock, hours=9)
    assert deadline() == "2027-01-09T13:00:00Z"  # it plays on, and its turn is whole
    clock.run(hours=20)
    assert any("by 9 January, 13:00" in body for body in mails())
    audit()


@pytest.mark.parametrize("outage", [True, False])
def test_a_match_that_ends_just_past_the_date_waits_to_see_if_the_club_was_down(clock, outage):
    cup = Cup(3, stage_days=0.5)
    match = play_turn(play_turn(cup.match(0, 1)))
    clock.run(hours=12, seconds=-1)
    clock.go_down(seconds=3)  # too short, so far, to be an outage
    uptime.beat("web_at")
    resign(match, match.host)
    advance_championships()
    assert cup.meeting(match)["result"] is None
    clock.go_down(seconds=60 * outage)
    clock.come_back()
    advance_championships()
    assert cup.meeting(match)["decided_by"] == ("resignation" if outage else "date")
    wait(clock, minutes=1)
    assert cup.read()["status"] == "finished"
    audit()


def test_an_upgrade_tells_running_matches_when_their_stage_ends(clock):
    cup = Cup(3, stage_days=1)
    Match.objects.update(counts_until=None)
    migration = import_module("lobby.championships.migrations.0002_tell_matches_their_date")
    migration.tell_matches(apps, None)
    match = cup.match(0, 1)
    assert Api(match.host).get(f"matches/{match.pk}/").json()["deadline"] == "2027-01-05T12:00:00Z"
