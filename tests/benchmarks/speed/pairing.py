"""The pairing sweep's idle tick, in a club of 20,000 over one of 200."""

import time
from statistics import median

from django.db import transaction

from lobby.pairing.seating import pair_everyone
from tests.benchmarks.speed.figures import times_ratio
from tests.benchmarks.speed.pages import _django
from tests.lobby.pairing.members import two_left_over, with_nothing_to_deal

SMALL, LARGE, ROUNDS, TICKS = 200, 20_000, 3, 100


def _ticks():
    for _ in range(TICKS):
        began = time.thread_time()
        pair_everyone()
        yield time.thread_time() - began


def idle_tick():
    """Two members wait, who already play each other: the dearest tick that deals nothing."""
    _django()
    times = {SMALL: [], LARGE: []}
    for size in [SMALL, LARGE] * ROUNDS:
        with transaction.atomic():
            with_nothing_to_deal(size - 2, like=two_left_over())
            times[size] += _ticks()
            transaction.set_rollback(True)
    name = f"Pairing's idle tick, {LARGE:,} members over {SMALL}"
    yield times_ratio(name, median(times[LARGE]), median(times[SMALL]), at_most=1.25)
