from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import combinations
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from lobby.pairing.choice import Seeker, choose_pairs
from tests.benchmarks import pairing as simulation

NOW = datetime(2027, 1, 4, tzinfo=UTC)


def line(*seekers):
    """Numbered from 0, the longest waiting first."""
    usual = {"wants": 1, "rating": 1500}
    return [
        Seeker(id=at, since=NOW + timedelta(hours=at), **usual | facts)
        for at, facts in enumerate(seekers)
    ]


def pairs(*seekers):
    return list(choose_pairs(line(*seekers)))


def test_someone_not_met_lately_comes_before_a_near_rating():
    assert pairs({"met": {1: NOW}}, {}, {"rating": 2100}) == [(0, 2)]


def test_of_those_met_lately_the_longest_ago():
    assert pairs({"met": {1: NOW, 2: NOW - timedelta(days=9)}}, {}, {}) == [(0, 2)]


def test_then_a_near_rating_and_then_the_longest_waiting():
    assert pairs({}, {"rating": 1800}, {"rating": 1450}) == [(0, 2)]
    assert pairs({}, {"rating": 1590}, {"rating": 1500}) == [(0, 1)]


def test_a_newcomer_does_not_wait_behind_regulars():
    assert pairs({}, {}, {"is_newcomer": True, "rating": 900}) == [(2, 0)]


def test_nobody_gets_a_second_match_while_another_in_line_could_have_a_first():
    assert {0, 1, 2, 3} == {one for pair in pairs({"wants": 3}, {}, {}, {})[:2] for one in pair}


@given(
    wants=st.lists(st.integers(0, 5), max_size=9),
    apart=st.sets(st.frozensets(st.integers(0, 8), min_size=2, max_size=2), max_size=12),
)
def test_all_who_may_meet_are_paired_once_and_within_their_number(wants, apart):
    blocked = [{one for two in apart if at in two for one in two} for at in range(9)]
    chosen = pairs(*({"wants": n, "blocked": blocked[at]} for at, n in enumerate(wants)))
    dealt, made = Counter(one for pair in chosen for one in pair), set(map(frozenset, chosen))
    assert len(made) == len(chosen)
    assert not made & apart
    assert all(dealt[at] <= most for at, most in enumerate(wants))
    with_room = [at for at, most in enumerate(wants) if dealt[at] < most]
    assert set(map(frozenset, combinations(with_room, 2))) <= made | apart


def test_in_a_simulated_year_95_in_100_have_a_match():
    year = simulation.Club(0, simulation.WISHES["1 to 5 matches"]).run()
    assert fmean(year.with_a_live_partner) >= simulation.TARGET
    assert year.dealt["ended by the clock"]
