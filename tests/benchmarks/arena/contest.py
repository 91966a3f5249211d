"""A contest of duplicate matches: each run of decks is played twice, with the seats swapped."""

import random
import time
from collections.abc import Sequence
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from games.bots.levels import Level, choose
from games.rules.entries import Move
from games.rules.variants import Rules
from games.rules.view import SeatView
from games.training.matches import Player, play_match
from games.training.patient import patient

PLAYERS = (*map(str, Level), "patient", "openspiel")


class Contest(NamedTuple):
    player: str
    opponent: str
    matches: int
    target: int = 100
    goal: float | None = None


class Pair(NamedTuple):
    share_won: float
    seconds: list[float]  # the processor time of each of the player's decisions


def player_named(name: str) -> Player:
    if name == "openspiel":
        # Imported late, so that the other contests run without OpenSpiel.
        from tests.benchmarks.arena.open_spiel import simple_bot

        return simple_bot
    return patient if name == "patient" else partial(choose, Level(name))


def play_pair(contest: Contest, seed: str) -> Pair:
    player, opponent = player_named(contest.player), player_named(contest.opponent)
    seconds = []

    def timed(view: SeatView, rng: random.Random) -> Move:
        started = time.process_time()
        move = player(view, rng)
        seconds.append(time.process_time() - started)
        return move

    won = 0
    for seat, players in enumerate(([timed, opponent], [opponent, timed])):
        *_, end = play_match(players, Rules(target=contest.target), seed)
        won += end.winner == seat
    return Pair(won / 2, seconds)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean. A pair is one sample, since its matches share their decks."""
    mean, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
    return max(mean - margin, 0.0), min(mean + margin, 1.0)
