"""How well the rating forecasts a simulated club. Exits 1 if it is not calibrated."""

import argparse
import random
import sys
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from lobby.ratings.skill import DRIFT, SPREAD, Skill, System

PLAYERS, MATCHES_EACH = 200, 50
# In log-odds against a plain bot, which the expert beats five times in six, and which beats the
# novice three times in four.
WEAKEST, STRONGEST = -log(3), log(5)
# Bots never change, but people do. This step after each match is an assumption.
WANDER = 0.04
BANDS = ((0.5, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 1.0))


class Played(NamedTuple):
    winner: int
    loser: int
    chance: float  # the winner's true one


def season(seed):
    """Rounds in which everyone meets a random partner."""
    rng = random.Random(f"ratings {seed}")
    strengths = [rng.uniform(WEAKEST, STRONGEST) for _ in range(PLAYERS)]
    matches = []
    for _ in range(MATCHES_EACH):
        order = rng.sample(range(PLAYERS), PLAYERS)
        for one, other in zip(order[::2], order[1::2], strict=True):
            chance = 1 / (1 + exp(strengths[other] - strengths[one]))
            won = rng.random() < chance
            matches.append(Played(one, other, chance) if won else Played(other, one, 1 - chance))
        strengths = [strength + rng.gauss(0, WANDER) for strength in strengths]
    return matches


def club_forecasts(matches, spread=SPREAD, drift=DRIFT):
    """The chance that each winner was given, before the match."""
    system, skills = System(drift), [Skill(uncertainty=spread)] * PLAYERS
    for winner, loser, _ in matches:
        yield system.chance(skills[winner], skills[loser])
        skills[winner], skills[loser] = system.after_match(skills[winner], skills[loser])


def elo_forecasts(matches, k):
    ratings = [1500.0] * PLAYERS
    for winner, loser, _ in matches:
        chance = 1 / (1 + 10 ** ((ratings[loser] - ratings[winner]) / 400))
        yield chance
        ratings[winner] += k * (1 - chance)
        ratings[loser] -= k * (1 - chance)


def log_loss(forecasts):
    return fmean(-log(chance) for chance in forecasts)


def band(forecasts, low, high):
    """Where the favourite's chance was in this band: the matches, its mean, and the share won."""
    inside = [chance for chance in forecasts if low <= max(chance, 1 - chance) < high]
    inside = [chance for chance in inside if chance != 0.5]
    mean = fmean(max(chance, 1 - chance) for chance in inside)
    return len(inside), mean, fmean(chance > 0.5 for chance in inside)


def fit():
    """On other clubs than the one that is reported."""
    clubs = [season(f"fit {number}") for number in range(8)]
    drifts = (0, 4, 7, 10, 14)
    table = Table("Log-loss, by spread", *(f"drift {drift}" for drift in drifts))
    for spread in (100, 120, 140, 160, 200, 350):
        losses = (
            fmean(log_loss(club_forecasts(club, spread, drift)) for club in clubs)
            for drift in drifts
        )
        table.add_row(str(spread), *(f"{loss:.4f}" for loss in losses))
    Console().print(table)
    for k in (16, 24, 32, 40, 48, 64):
        print(f"Elo, K = {k}: {fmean(log_loss(elo_forecasts(club, k)) for club in clubs):.4f}")


def report(seed):
    matches = season(seed)
    ours = list(club_forecasts(matches))
    losses = Table("Forecast by", "Log-loss")
    for name, forecasts in {
        "A coin": [0.5],
        "Elo, K = 20": elo_forecasts(matches, 20),
        "Elo, K = 32": elo_forecasts(matches, 32),
        "Elo, K = 40": elo_forecasts(matches, 40),
        "The club's rating": ours,
        "The true strengths": [match.chance for match in matches],
    }.items():
        losses.add_row(name, f"{log_loss(forecasts):.4f}")
    bands = Table("Favourite's chance", "Matches", "Mean forecast", "Won")
    for low, high in BANDS:
        count, mean, won = band(ours, low, high)
        bands.add_row(f"{low:.0%} to {high:.0%}", str(count), f"{mean:.1%}", f"{won:.1%}")
    Console().print(losses, bands)
    return 0.6 <= band(ours, 0.6, 0.7)[2] <= 0.7


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.ratings", description=__doc__)
    parser.add_argument("--fit", action="store_true", help="try a grid of parameters")
    parser.add_argument("--seed", default="report")
    args = parser.parse_args()
    if args.fit:
        return fit()
    return int(not report(args.seed))


if __name__ == "__main__":
    sys.exit(main())
