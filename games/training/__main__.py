"""Trains the expert from nothing, calibrates the coach to it, and writes both to games/bots."""

import argparse
import time
from pathlib import Path

import games.bots
from games.bots.weights import NETWORKS
from games.training.calibration import calibrate
from games.training.rounds import train
from games.training.sparring import seeded
from games.training.weights_file import write_calibration, write_weights


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.training", description=__doc__)
    parser.add_argument("--only", choices=("weights", "calibration"), help="leave the other as is")
    parser.add_argument("--into", type=Path, default=Path(games.bots.__file__).parent)
    args = parser.parse_args()
    if not args.into.is_dir():
        parser.error(f"--into must be a folder, and {args.into} is not one")
    networks = NETWORKS
    if args.only != "calibration":
        networks = train(seeded("training"))
        write_weights(networks, args.into / "weights.py")
    if args.only != "weights":
        write_calibration(calibrate(networks), args.into / "calibration.py")
    print(f"Done in {time.process_time():.0f} seconds of processor time.")


if __name__ == "__main__":
    main()
