"""Trains the expert on from its first release, and overwrites games/bots/weights.py."""

import argparse
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from rich.progress import track

import games.bots
from games.bots.network import Networks
from games.bots.stakes import bands_filled
from games.training.descent import Trainee
from games.training.first_expert import FIRST_NETWORKS
from games.training.practice import Experience, practise
from games.training.returns import examples
from games.training.sparring import EAGER, STRONG
from games.training.tells import fit_holding, fit_wanting, glimpses
from games.training.weights_file import write_weights

WATCHED_MATCHES = 1000
STRONG_ROUNDS, ROUNDS = 12, 18  # in strong company, and in all
BATCHES, MATCHES = 8, 500  # a round's batches of matches
ROUNDS_REMEMBERED = 8
PLAYING_ON_UNITS, KNOCKING_UNITS = (48, 16), (16,)
BANDS = len(bands_filled(0))


def first_networks(rng: np.random.Generator) -> Networks:
    """Networks that read the opponent anew, and as yet forecast as the first expert did."""
    seeds = track([f"tells {match}" for match in range(WATCHED_MATCHES)], "Watching")
    seen = [glimpse for seed in seeds for glimpse in glimpses(seed)]
    holding = fit_holding(seen, rng)
    return FIRST_NETWORKS._replace(holding=holding, wanting=fit_wanting(seen, holding, rng))


def play_round(networks: Networks, number: int, jobs: int) -> list[Experience]:
    batches = [
        [f"practice {number} {batch} {match}" for match in range(MATCHES)]
        for batch in range(BATCHES)
    ]
    company = STRONG if number < STRONG_ROUNDS else EAGER
    with Pool(jobs) as pool:
        return pool.map(partial(practise, networks, company), batches)


def study(past: list[Experience], playing_on: Trainee, knocking: Trainee, sweeps: int) -> None:
    knocks = np.vstack([batch.knocking for batch in past])
    results = np.vstack([batch.knock_results for batch in past])
    knocking.fit(knocks, results, steps=3000 * sweeps, rate=0.005)
    # Each sweep carries what is known of a hand's end a few decisions further back.
    for _ in range(sweeps):
        batches = [examples(batch, playing_on, knocking) for batch in past]
        features, targets = map(np.vstack, zip(*batches, strict=True))
        playing_on.fit(features, targets, steps=3000 + len(features) // 200, rate=0.003)


def train(jobs: int) -> Networks:
    """Every seed is fixed, and the number of jobs changes nothing but the time."""
    rng = np.random.default_rng(0)
    networks = first_networks(rng)
    past = play_round(networks, 0, jobs)
    playing_on = Trainee([past[0].playing_on.shape[1], *PLAYING_ON_UNITS, BANDS], rng)
    knocking = Trainee([past[0].knocking.shape[1], *KNOCKING_UNITS, BANDS], rng)
    for number in track(range(1, ROUNDS + 1), "Practising"):
        study(past, playing_on, knocking, sweeps=6 if number in (1, STRONG_ROUNDS, ROUNDS) else 2)
        networks = networks._replace(playing_on=playing_on.network(), knocking=knocking.network())
        if number < ROUNDS:
            past = [*past, *play_round(networks, number, jobs)][-ROUNDS_REMEMBERED * BATCHES :]
    return networks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.training", description=__doc__)
    parser.add_argument("--jobs", type=int, default=1, help="how many processes play")
    jobs = parser.parse_args().jobs
    if jobs < 1:
        parser.error("--jobs must be at least 1")
    write_weights(train(jobs), Path(games.bots.__file__).with_name("weights.py"))


if __name__ == "__main__":
    main()
