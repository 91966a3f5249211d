from collections import Counter
from dataclasses import replace
from datetime import timedelta
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.position import Attendance, Ending, start
from games.rules.score import Game, Line, Sheet
from games.rules.showdown import Result
from games.rules.variants import Rules, Variant
from lobby.championships.rules.grouping import round_robin, spread
from lobby.championships.rules.outcomes import Conduct, Ground, Outcome, judge
from lobby.championships.rules.standings import standings


def conduct(used=1, allowed=10):
    return Conduct(True, timedelta(days=used), timedelta(days=allowed))


PROMPT, IDLE = conduct(), Conduct()
MISSED = Attendance(turns_missed=1)


def at(host, guest, *, won=None, **fields):
    """A match that stands so. `won` gives the winners of Hollywood's games."""
    lines = (Line(Result.KNOCK, 0, host), Line(Result.KNOCK, 1, guest))
    rules = Rules(variant=Variant.HOLLYWOOD) if won else Rules()
    games = tuple(Game(winner=winner) for winner in won or [None])
    return replace(start(rules), sheet=Sheet(games, lines), **fields)


@pytest.mark.parametrize(
    ("position", "host", "guest", "outcome"),
    [
        (at(104, 60, ended_by=Ending.SCORE, winner=0), PROMPT, PROMPT, ("score", 1, 0, 44, -44)),
        (at(0, 131, ended_by=Ending.SCORE, winner=1), PROMPT, PROMPT, ("score", 0, 1, -100, 100)),
        (at(90, 0, ended_by=Ending.TIME, winner=1), PROMPT, PROMPT, ("time", 0, 1, -100, 100)),
        (at(30, 12), PROMPT, PROMPT, ("date", 1, 0, 18, -18)),
        (at(12, 12), conduct(9), PROMPT, ("date", 0.5, 0.5, 0, 0)),
        # Stalling takes both: over twice the opponent's time, and over half of one's own.
        (at(30, 12), conduct(5.1), conduct(2.5), ("stalling", 0.5, 0.5, 0, 0)),
        (at(30, 12), conduct(6), conduct(3), ("date", 1, 0, 18, -18)),
        (at(30, 12), conduct(5), conduct(1), ("date", 1, 0, 18, -18)),
        (at(12, 30), conduct(9), conduct(1), ("date", 0, 1, -18, 18)),
        # Hollywood goes by games.
        (at(105, 150, won=[0, None, None]), PROMPT, PROMPT, ("date", 1, 0, -45, 45)),
        (at(60, 0, won=[None] * 3), PROMPT, PROMPT, ("date", 0.5, 0.5, 60, -60)),
        # Whoever has made no play loses,
        (at(26, 0), IDLE, PROMPT, ("no_play", 0, 1, -100, 100)),
        (at(0, 0), IDLE, IDLE, ("no_play", 0, 0, -100, -100)),
        (
            at(0, 0, ended_by=Ending.TIME, winner=1, attendance=(MISSED, MISSED)),
            *(IDLE, IDLE, ("no_play", 0, 0, -100, -100)),
        ),
        # unless the other gave up before any was due.
        (
            at(0, 0, ended_by=Ending.RESIGNATION, winner=1),
            *(IDLE, IDLE, ("resignation", 0, 1, -100, 100)),
        ),
    ],
)
def test_what_a_match_is_worth(position, host, guest, outcome):
    ground, points, differences = judge(position, (host, guest))
    assert (ground, *points, *differences) == outcome


def by(difference):
    points = (0.5, 0.5) if not difference else (float(difference > 0), float(difference < 0))
    return Outcome(Ground.DATE, points, (difference, -difference))


def order(lots, differences):
    return [row.lot for row in standings(lots, {two: by(d) for two, d in differences.items()})]


def test_ties_go_by_results_among_the_tied_then_the_difference_then_the_lot():
    two_tied = {(2, 1): 1, (1, 3): 100, (1, 4): 100, (2, 3): 1, (4, 2): 100, (3, 4): 1}
    assert order([1, 2, 3, 4], two_tied) == [2, 1, 3, 4]
    assert order([1, 2, 3], {(1, 2): 10, (2, 3): 20, (3, 1): 60}) == [3, 2, 1]
    assert order([3, 1, 2], {(1, 2): 10, (2, 3): 10, (3, 1): 10}) == [1, 2, 3]


def test_the_best_are_kept_apart():
    assert spread(range(1, 14), 6) == [[1, 6, 7, 12, 13], [2, 5, 8, 11], [3, 4, 9, 10]]


@given(entrants=st.integers(2, 200), size=st.integers(3, 10))
def test_groups_are_the_fewest_and_even_and_everyone_in_one_meets_once(entrants, size):
    groups = spread(range(entrants), size)
    sizes = [len(group) for group in groups]
    assert sorted(player for group in groups for player in group) == list(range(entrants))
    assert len(groups) == ceil(entrants / size)
    assert max(2, max(sizes) - 1) <= min(sizes) <= max(sizes) <= size
    for group in groups:
        met = Counter(frozenset(two) for two in round_robin(group))
        assert met == {
            frozenset((one, other)): 1 for one in group for other in group if one < other
        }


@given(data=st.data(), size=st.integers(2, 10))
def test_the_order_does_not_depend_on_when_matches_ended(data, size):
    lots = list(range(1, size + 1))
    results = [
        (two, data.draw(st.sampled_from([-100, -7, 0, 7, 100]))) for two in round_robin(lots)
    ]
    shuffled = data.draw(st.permutations(results))
    assert order(data.draw(st.permutations(lots)), dict(shuffled)) == order(lots, dict(results))
