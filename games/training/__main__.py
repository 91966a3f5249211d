"""Trains the expert from nothing, calibrates the coach to it, and writes both to games/bots."""

import argparse
import random
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import fmean

import games.bots
from games.bots import expert
from games.bots.network import Networks
from games.bots.weights import NETWORKS
from games.rules.entries import Move
from games.rules.variants import Rules
from games.rules.view import SeatView
from games.training.calibration import calibrate
from games.training.compiled.views import compiled_expert
from games.training.descent import Trainee
from games.training.matches import play_match
from games.training.rounds import SHAPES, train
from games.training.sparring import seeded
from games.training.weights_file import write_calibration, write_weights


def check_the_compiled_expert(networks: Networks) -> None:
    """It must still be the one that serves, or what it learns would be for another."""
    compiled, agreed = compiled_expert(networks), []

    def both(view: SeatView, rng: random.Random) -> Move:
        move = expert.play(view, networks)
        agreed.append(move == compiled(view, rng))
        return move

    list(islice(play_match([both, both], Rules(), "check"), 600))
    if fmean(agreed) < 0.99:  # rounding may turn a tie
        sys.exit("games/training/compiled does not play as games/bots does.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.training", description=__doc__)
    parser.add_argument("--only", choices=("weights", "calibration"), help="leave the other as is")
    parser.add_argument("--into", type=Path, default=Path(games.bots.__file__).parent)
    args = parser.parse_args()
    if not args.into.is_dir():
        parser.error(f"--into must be a folder, and {args.into} is not one")
    # With networks at random, since the shipped ones do not fit inputs that have changed.
    check_the_compiled_expert(
        Networks(*(Trainee.new(one, seeded("check")).network() for one in SHAPES))
    )
    networks = NETWORKS
    if args.only != "calibration":
        networks = train(seeded("training"))
        write_weights(networks, args.into / "weights.py")
    if args.only != "weights":
        write_calibration(calibrate(networks), args.into / "calibration.py")
    print(f"Done in {time.process_time():.0f} seconds of processor time.")


if __name__ == "__main__":
    main()
