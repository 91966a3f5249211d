"""Plays through seeded faults, shared between the two set-ups. Exits 1 if a promise breaks."""

import argparse
import os
import sys
from collections import Counter
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from ginclub.operations.progress import with_progress  # noqa: E402
from tests.faults.ordeal import LONG, endure  # noqa: E402
from tests.faults.setups import many_machines, one_machine  # noqa: E402

SHARES = {one_machine: 0.4, many_machines: 0.6}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    random, failed = Random(args.seed), False
    for set_up, share in SHARES.items():
        with TemporaryDirectory() as folder, set_up(folder) as setup:
            names = random.choices(list(setup.parts), k=round(args.faults * share))
            faults = [(name, random.choice([0, 0, 0, 1, 3, LONG])) for name in names]
            print(set_up.__name__, dict(Counter(names)), flush=True)
            try:
                outcome = endure(setup, faults, args.seed, partial(with_progress, description=""))
            except Exception:
                print(setup.club.log.read_text()[-20_000:])
                raise
        print(outcome, flush=True)
        failed |= bool(outcome.wrongs)
    return failed


sys.exit(main())
