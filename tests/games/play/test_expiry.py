from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.log.audit import differences
from games.models import ClubPlayer, Match
from games.play import expiry as sweep
from games.play.club_players import play_due_turns
from games.play.expiry import expire_due_turns
from ginclub.errors import Conflict
from ginclub.models import Outage
from ginclub.state import uptime
from ginclub.state.arrival import ARRIVED_AT
from ginclub.sweeps import row_failed
from lobby.statistics.scorecards import scorecards_of
from tests.harness.matches import fresh, new_match, play, play_turn, stacked_deck
from tests.harness.players import Api
from tests.harness.work import copies, work_of

pytestmark = pytest.mark.both_databases

DECK = stacked_deck("3h 4h 5h 9s 9c 9d Js Qs Ks 8c", "6h Tc Td Th 2s 2c 2d 4s 5d 3c", "7d Kd")
DAY = timedelta(days=1)


def miss(clock, match):
    clock.run(days=1)
    expire_due_turns()
    return fresh(match)


def last_entries(match, count):
    return [row.data for row in match.log.all()][-count:]


def shown_deadline(player, match):
    return datetime.fromisoformat(Api(player).get(f"matches/{match.pk}/").json()["deadline"])


@pytest.fixture
def match(clock, north, south):
    """Both have played, and it is north's turn to draw from the stock."""
    return play(new_match(north, south, deck=DECK), "pass", "pass")


def test_nothing_expires_before_the_deadline(clock, match):
    clock.run(days=1, microseconds=-1)
    expire_due_turns()
    assert play(match, "draw_stock").version == match.version + 1


def test_a_move_is_judged_by_when_it_arrived(clock, match):
    def draw(arrived_at):
        token = ARRIVED_AT.set(arrived_at)
        try:
            return play(match, "draw_stock")
        finally:
            ARRIVED_AT.reset(token)

    clock.run(days=1, seconds=30)
    with pytest.raises(Conflict, match="too_late"):
        draw(match.deadline)
    after = draw(match.deadline - timedelta(seconds=1))
    assert (after.version, after.deadline) == (match.version + 1, match.deadline)


def test_one_deadline_covers_the_draw_and_the_discard(clock, match):
    clock.run(hours=5)
    assert play(match, "draw_stock").deadline == match.deadline
    assert play(match, "discard Kd").deadline == timezone.now() + DAY


def test_a_late_move_is_only_refused_and_a_read_expires_nothing(clock, match, north):
    clock.run(days=1)
    with pytest.raises(Conflict, match="too_late"):
        play(match, "draw_stock")
    assert Api(north).get(f"matches/{match.pk}/").json()["version"] == match.version


def test_the_clock_draws_and_discards_that_card(clock, match):
    assert miss(clock, match).turn == 1
    assert last_entries(match, 2) == [
        {"action": "draw_stock", "seat": 0, "by": "clock"},
        {"action": "discard", "seat": 0, "card": "Kd", "by": "clock"},
    ]


def test_after_a_taken_upcard_the_clock_leaves_the_least_deadwood_and_never_knocks(clock, match):
    play(match, "draw_stock", "discard Kd", "draw_upcard")
    miss(clock, match)
    assert last_entries(match, 1) == [{"action": "discard", "seat": 1, "card": "6h", "by": "clock"}]


def test_the_clock_passes_on_an_upcard_offer(clock, match):
    play(match, "draw_stock", "knock Kd")
    miss(clock, match)
    assert last_entries(match, 1) == [{"action": "pass", "seat": 1, "by": "clock"}]


def test_a_second_miss_in_a_row_loses_even_after_a_draw(clock, match):
    miss(clock, match)
    play(match, "draw_upcard", "discard 6h", "draw_stock")
    ended = miss(clock, match)
    assert (ended.status, ended.winner, ended.position.ended_by) == ("finished", 1, "time")
    assert ended.position.sheet.games[0].totals is None


def test_a_turn_made_in_between_forgives_a_miss(clock, match):
    miss(clock, match)
    play(match, "draw_upcard", "discard 6h", "draw_upcard", "discard 8c")
    play(match, "draw_upcard", "discard 5d")
    assert miss(clock, match).is_running


def test_under_forfeit_the_first_miss_loses(clock, north, south):
    match = play(new_match(north, south, on_timeout="forfeit"), "pass", "pass")
    assert miss(clock, match).winner == 1


@pytest.mark.parametrize("on_timeout", ["pass", "forfeit"])
def test_a_miss_before_any_play_aborts_and_the_profile_counts_it(clock, north, south, on_timeout):
    ended = miss(clock, play(new_match(north, south, on_timeout=on_timeout), "pass"))
    assert (ended.status, ended.winner) == ("aborted", None)
    found = scorecards_of([north.pk, south.pk])
    assert (found[north.pk].punctuality, found[south.pk].punctuality) == (1, 0)
    assert found[south.pk].played == 0


def test_a_club_player_never_loses_on_time(clock, north):
    match = play(new_match(north, ClubPlayer.NOVICE), "pass")
    clock.run(days=30)
    expire_due_turns()
    assert fresh(match).version == match.version
    assert play_turn(match).turn == 0


def test_after_a_day_down_a_move_before_the_first_tick_counts(clock, match):
    clock.run(hours=23)
    clock.go_down(days=1)
    assert play(match, "draw_stock", "discard Kd").turn == 1
    entries = [row.data.get("reason", row.data["action"]) for row in match.log.all()]
    assert entries[-3:] == ["outage", "draw_stock", "discard"]


def test_an_outage_is_one_row_and_is_given_back_once(clock, match, north, south):
    other = new_match(north, south)
    clock.run(hours=23)
    clock.go_down(hours=3)
    assert shown_deadline(north, match) == match.deadline + timedelta(hours=3)
    clock.come_back()
    expire_due_turns()
    expire_due_turns()
    assert Outage.objects.count() == 1
    for before in (match, other):
        after = fresh(before)
        assert (
            after.deadline == shown_deadline(south, after) == before.deadline + timedelta(hours=3)
        )
        assert (after.version, last_entries(after, 1)[0]["reason"]) == (
            before.version + 1,
            "outage",
        )
    clock.run(hours=1)
    expire_due_turns()
    assert fresh(match).turn == 1
    assert differences(fresh(other)) == []


def test_nobody_loses_a_turn_while_only_the_web_server_is_down(clock, match, north):
    clock.run(days=1, seconds=-2)
    for _ in range(20):
        clock.go_down(seconds=1)
        expire_due_turns()
    uptime.beat("web_at")
    expire_due_turns()
    assert fresh(match).played_version == match.version
    assert shown_deadline(north, match) == timezone.now() + timedelta(seconds=2)


def test_an_outage_after_the_deadline_saves_nobody(clock, match):
    clock.run(days=1, seconds=1)
    clock.go_down(hours=1)
    clock.come_back()
    expire_due_turns()
    assert fresh(match).turn == 1


def test_a_backlog_is_settled_past_a_match_that_raises(clock, north, south, monkeypatch, caplog):
    monkeypatch.setattr(sweep, "BATCH", 2)
    broken, *others = [new_match(north, south) for _ in range(5)]
    Match.objects.filter(pk=broken.pk).update(snapshot={}, deadline=timezone.now())
    heard = []

    def operator(what, **kwargs):
        heard.append(what)

    row_failed.connect(operator)
    miss(clock, broken)
    assert [fresh(match).status for match in others] == ["aborted"] * 4
    assert heard == [f"the deadline of match {broken.pk}"]
    assert broken.pk in caplog.text


def test_a_live_turn_after_a_hand_has_half_a_limit_more(clock, north, south):
    match = new_match(north, south, deck=DECK, pace="live")
    assert match.deadline == timezone.now() + timedelta(seconds=30)
    match = play(match, "draw_upcard", "knock 8c")
    assert match.deadline == timezone.now() + timedelta(seconds=45)
    assert play(match, "pass").deadline == timezone.now() + timedelta(seconds=30)


def test_an_idle_tick_reads_no_match_that_is_not_due(clock, match):
    clock.run(seconds=1)

    def work_after_adding(count):
        copies(match, [{}] * count)
        return work_of(lambda: (expire_due_turns(), play_due_turns()))

    assert work_after_adding(1000) * 1.25 >= work_after_adding(2000)
