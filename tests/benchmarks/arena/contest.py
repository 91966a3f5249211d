"""A contest of duplicate matches: each run of decks is played twice, with the seats swapped."""

import random
import time
from collections.abc import Sequence
from functools import cache, partial
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.levels import Level, choose
from games.bots.mistakes import Opponent
from games.rules.entries import Move
from games.rules.position import Position
from games.rules.variants import Rules
from games.rules.view import SeatView
from games.training.matches import Player, play_match
from tests.benchmarks.arena.baselines import at_random, collector, patient, thrifty
from tests.benchmarks.arena.follower import Follower

BASELINES: dict[str, Player] = {
    "random": at_random,
    "patient": patient,
    "collector": collector,
    "thrifty": thrifty,
}
PLAYERS = (*map(str, Level), *BASELINES, "follower", "openspiel")
STARTER = 1  # seat 0 deals the first hand


class Contest(NamedTuple):
    player: str
    opponent: str
    matches: int
    target: int = 100
    goal: float | None = None
    hands_at_once: int = 1
    compiled: bool = False  # as much of it as can be


class Pair(NamedTuple):
    share_won: float
    seconds: list[float]  # the processor time of each of the player's decisions
    turns: list[int]  # in each match
    starter_won: float


def player_named(name: str) -> Player:
    if name == "openspiel":
        # Imported late, so that the other contests run without OpenSpiel.
        from tests.benchmarks.arena.open_spiel import simple_bot

        return simple_bot
    if name == "follower":
        return Follower(Opponent.REGULAR)
    return BASELINES.get(name) or partial(choose, Level(name))


@cache
def _seated(name: str, compiled: bool) -> Player:
    if compiled:
        from tests.benchmarks.arena.compiled import is_an_expert, seated

        if is_an_expert(name):
            return seated(name)
    return player_named(name)


def turns_of(end: Position) -> int:
    return sum(attendance.turns_made for attendance in end.attendance)


def play_pair(contest: Contest, seed: str) -> Pair:
    player, opponent = (_seated(name, contest.compiled) for name in contest[:2])
    seconds = []

    def timed(view: SeatView, rng: random.Random) -> Move:
        started = time.process_time()
        move = player(view, rng)
        seconds.append(time.process_time() - started)
        return move

    rules, ends = Rules(contest.target, hands_at_once=contest.hands_at_once), []
    for players in ([timed, opponent], [opponent, timed]):
        *_, end = play_match(players, rules, seed)
        ends.append(end)
    won = fmean(end.winner == seat for seat, end in enumerate(ends))
    starter_won = fmean(end.winner == STARTER for end in ends)
    return Pair(won, seconds, [turns_of(end) for end in ends], starter_won)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean. A pair is one sample, since its matches share their decks."""
    mean, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
    return max(mean - margin, 0.0), min(mean + margin, 1.0)
