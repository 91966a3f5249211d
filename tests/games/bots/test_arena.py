import random
from multiprocessing.pool import ThreadPool
from statistics import fmean
from unittest import mock

import pytest

from games.rules.entries import Action
from games.rules.variants import Rules
from games.rules.view import seat_view
from games.training.matches import play_match
from tests.benchmarks.arena import __main__ as arena
from tests.benchmarks.arena.baselines import patient
from tests.benchmarks.arena.contest import Contest, interval, play_pair, player_named
from tests.games.rules.table import dealt, draw_and_discard, played, with_points


def shares(player, opponent, pairs):
    contest = Contest(player, opponent, matches=2 * pairs)
    return [play_pair(contest, f"test {pair}").share_won for pair in range(pairs)]


def test_duplicate_deals_cancel_the_luck_between_equal_players():
    assert shares("regular", "regular", pairs=5) == [0.5] * 5


def test_the_decks_do_not_depend_on_the_players():
    def deals(name):
        positions = play_match([player_named(name)] * 2, Rules(), "test")
        return [position.hand.stock for position in positions if not position.hand.steps][:3]

    assert deals("novice") == deals("patient")


def test_an_interval_narrows_with_the_root_of_the_sample():
    assert interval([0, 1] * 5000) == pytest.approx((0.4902, 0.5098), abs=1e-4)


@pytest.mark.parametrize(("turn", "action"), [(3, Action.KNOCK), (4, Action.DISCARD)])
def test_the_patient_baseline_stops_knocking_after_its_third_turn(turn, action):
    position = played(dealt(stock="8c 8d 8s Td Jd Qd Jc"), "pass, pass")
    position = played(draw_and_discard(position, 2 * (turn - 1)), "draw")
    assert patient(seat_view(position, 0), random.Random(0)).action is action


@pytest.mark.parametrize(
    ("player", "opponent", "pairs"), [("regular", "novice", 40), ("expert", "regular", 6)]
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(player, opponent, pairs):
    assert fmean(shares(player, opponent, pairs)) >= 0.6


@pytest.mark.parametrize(("goal", "status"), [(0.5, 0), (0.6, 1)])
def test_the_arena_prints_its_table_and_fails_on_a_missed_goal(monkeypatch, capsys, goal, status):
    contests = (Contest("regular", "regular", matches=4, goal=goal),)
    monkeypatch.setattr(arena, "arguments", lambda: (contests, "test", 1))
    monkeypatch.setattr(arena, "Pool", ThreadPool)  # forking pytest is unsafe
    assert arena.main() == status
    assert "50.0% to 50.0%" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--matches", "5"], "must be even"), ([], "OpenSpiel is missing")]
)
def test_the_arena_says_why_it_cannot_start(monkeypatch, capsys, flags, cause):
    monkeypatch.setattr("sys.argv", ["arena", *flags])
    monkeypatch.setattr(arena, "find_spec", lambda name: None)
    with pytest.raises(SystemExit):
        arena.main()
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("name", ["collector", "thrifty"])
def test_a_collector_takes_a_two_that_the_regular_leaves(name):
    view = seat_view(
        dealt("As 2s 3s 4h 5h 6h Qd Kc 9c 7d", "Ks Qs Js Ts 9s 8s 7s Kh Qh Jh", "2d"), 0
    )
    actions = [player_named(who)(view, random.Random(0)).action for who in (name, "regular")]
    assert actions == [Action.DRAW_UPCARD, Action.PASS]


def test_the_follower_holds_out_where_the_coach_gives_that_plan_and_keeps_to_it():
    hand, stock = "3s 4s 5s 4h 5h 6h 9s 9d 9c 2c", "Ks Qd Jd Jh Th Td Qc 8s 8d"
    position = played(draw_and_discard(played(dealt(hand, stock=stock), "pass, pass"), 6), "draw")
    follower, rng = player_named("follower"), random.Random(0)
    assert follower(seat_view(with_points(position, 99, 99), 0), rng).action is Action.KNOCK
    assert follower(seat_view(position, 0), rng).action is Action.DISCARD
    later = seat_view(played(draw_and_discard(played(position, "discard Qc"), 1), "draw"), 0)
    with mock.patch("tests.benchmarks.arena.follower.judge", side_effect=AssertionError):
        assert follower(later, rng).action is Action.DISCARD


def test_five_hands_at_once_take_far_fewer_turns():
    def turns(hands):
        contest = Contest("regular", "regular", matches=2, hands_at_once=hands)
        return sum(sum(play_pair(contest, f"test {pair}").turns) for pair in range(3))

    assert 3 * turns(5) < turns(1)
