"""How soon a club plays again once a part that was long away is back."""

import time
from tempfile import TemporaryDirectory

from tests.benchmarks.speed.figures import Figure
from tests.faults.setups import many_machines
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually

AWAY = 35  # just past the 31 s at which pauses that double would next try, for 32 s more
PARTS = {"postgresql": "PostgreSQL", "worker": "the worker", "redis": "Redis"}


def recovery(parts):
    with TemporaryDirectory() as folder, many_machines(folder) as setup:
        club, callers = setup.club, setup.club.members("north", "south")
        eventually(club.is_healthy, within=120)
        for part in parts:
            with setup.troubles[f"killed {part}"]():
                time.sleep(AWAY)
            back = time.monotonic()
            eventually(club.is_healthy, within=120, every=0.2)
            take_turn(callers, sit_down(*callers)["id"])
            seconds = time.monotonic() - back
            yield Figure(f"Seconds to play once {PARTS[part]} is back", seconds, at_most=10)
