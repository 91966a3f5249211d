"""The clock of a match in a championship."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clock.absences import book_absence, uncovered_matches
from games.clock.deadlines import Timekeeper
from games.clock.extensions import end_strictness, set_patience
from games.log.audit import differences
from games.play.expiry import expire_due_turns
from tests.harness.matches import fresh, new_match, play_turn

DAY = timedelta(days=1)


@pytest.fixture
def match(clock, north, south):
    return new_match(north, south, in_championship=True, hands_at_once=3)


def time_left(match):
    return Timekeeper().deadline(fresh(match)) - timezone.now()


def test_each_players_first_turn_has_three_limits_and_a_notice(match, sent):
    assert (time_left(match), len(sent())) == (3 * DAY, 1)
    assert (time_left(play_turn(match)), len(sent())) == (3 * DAY, 1)
    assert time_left(play_turn(match)) == DAY
    end_strictness(fresh(match))
    assert differences(fresh(match)) == []


def test_a_miss_before_any_play_loses_only_the_turn_and_the_second_the_match(match, clock):
    clock.run(days=3)
    expire_due_turns()
    assert (fresh(match).is_running, fresh(match).turn) == (True, 1)
    play_turn(match)
    clock.run(days=1)
    expire_due_turns()
    assert (fresh(match).status, fresh(match).winner) == ("finished", 1)


def test_absence_and_patience_apply_only_once_the_match_no_longer_counts(
    match, clock, north, south
):
    set_patience(match=match, player=south, always_wait=True)
    book_absence(player=north, days=10)
    assert (time_left(match), list(uncovered_matches(north))) == (3 * DAY, [match])
    clock.run(days=3)
    expire_due_turns()
    assert (fresh(match).turn, fresh(match).gifts) == (1, 0)
    play_turn(match)
    end_strictness(fresh(match))
    assert time_left(match) == 8 * DAY
