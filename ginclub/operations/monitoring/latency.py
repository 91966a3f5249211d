"""How long moves take in this process."""

import math
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Histogram

MOVE_SECONDS = Histogram(
    "ginclub_move_seconds",
    "A move on this server, from waiting for its lock to its commit",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=None,
)
_latest: deque[float] = deque(maxlen=1000)


@contextmanager
def timed_move() -> Iterator[None]:
    began = time.perf_counter()
    try:
        yield
    finally:
        seconds = time.perf_counter() - began
        MOVE_SECONDS.observe(seconds)
        _latest.append(seconds)


def percentile(share: float) -> float:
    """Of the latest thousand moves."""
    moves = sorted(_latest.copy())
    return moves[int(share * len(moves))] if moves else math.inf
