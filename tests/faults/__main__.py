"""Plays through seeded faults, on the two set-ups by turns. Exits 1 if a promise breaks."""

import argparse
import os
import sys
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.faults.ordeal import LONG, Outcome, endure  # noqa: E402
from tests.faults.setups import many_machines, one_machine  # noqa: E402

ROUND = 40  # faults for one club
LENGTHS = [0.2, 0.2, 1, 3, 3, LONG]


def play_round(set_up, count, seed, is_over):
    if is_over():
        return set_up.__name__, Outcome(Counter(), [])
    random = Random(seed)
    with TemporaryDirectory() as folder:
        try:
            with set_up(folder) as setup:
                names = random.choices(list(setup.troubles), k=count)
                faults = [(name, random.choice(LENGTHS)) for name in names]
                outcome = endure(setup, faults, seed, is_over)
        except Exception:
            outcome = Outcome(Counter(), [traceback.format_exc()])
        for log in Path(folder).glob("*.log") if outcome.wrongs else ():
            print(*[line for line in log.open() if "/healthz" not in line], sep="")
    print(f"{set_up.__name__}, seed {seed}: {outcome}", flush=True)
    return set_up.__name__, outcome


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--at-once", type=int, default=4, help="clubs, which mostly sleep")
    parser.add_argument("--minutes", type=float, default=inf, help="then it strikes no more")
    args = parser.parse_args()
    end = time.monotonic() + 60 * args.minutes
    totals, wrongs = defaultdict(Counter), []
    with ThreadPoolExecutor(args.at_once) as pool:
        rounds = [
            pool.submit(
                play_round,
                one_machine if number % 2 else many_machines,
                min(ROUND, args.faults - done),
                f"{args.seed}.{number}",
                lambda: time.monotonic() > end,
            )
            for number, done in enumerate(range(0, args.faults, ROUND))
        ]
        for finished in as_completed(rounds):
            name, outcome = finished.result()
            totals[name].update(outcome.counts)
            wrongs += outcome.wrongs
    for name, counts in totals.items():
        print(f"{name}:", ", ".join(f"{what} {count}" for what, count in sorted(counts.items())))
    print(f"Wrong: {len(wrongs)}")
    return bool(wrongs)


sys.exit(main())
