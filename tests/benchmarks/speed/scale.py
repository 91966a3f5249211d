"""A club of very many running matches, beside one of 1,000."""

import time
from statistics import median

from tests.benchmarks.speed.clients import Client, together
from tests.benchmarks.speed.figures import Figure, p99, times_ratio
from tests.harness.programs import eventually

STEPS = ("large_club", "lone_deadline", "backup", "storm")
SMALL = 1_000
STORM_SHARE, USUAL_SECONDS = 0.05, 8


def scale(new_stage, size, steps):
    """The steps share one large club, which takes longest to make."""
    large = new_stage(grown=True)
    version = large.set("fill", size)
    if "large_club" in steps:
        small = new_stage(grown=True)
        small.set("fill", SMALL)
        yield from _beside(large, small, size)
    if "lone_deadline" in steps:
        yield lone_deadline(large, version, 10, "Seconds late, a lone deadline")
    if "backup" in steps:
        yield _backup(large)
    if "storm" in steps:
        yield _storm(large, version, int(size * STORM_SHARE))


def _beside(large, small, size):
    [in_large], [in_small] = large.clients(1, 1, each=20), small.clients(1, 1, each=20)
    for name, call in (("tick", Client.tick), ("lobby", Client.lobby), ("move", Client.move)):
        pairs = [(call(in_large), call(in_small)) for _ in range(200)]
        over, under = map(median, zip(*pairs, strict=True))
        yield times_ratio(f"One {name}, {size:,} matches over 1,000", over, under, at_most=1.25)


def lone_deadline(stage, version, times, name):
    lateness = []
    for _ in range(times):
        due = stage.set("bring_due", 1, 2, version)
        time.sleep(4)  # so that asking does not slow the clock
        [at] = eventually(lambda ids=due["ids"]: stage.set("settled_at", ids, version))
        lateness.append(at - due["deadline"])
    detail = f"worst of {times}; median {median(lateness):.2f}"
    return Figure(name, max(lateness), detail, at_most=2)


def _backup(stage):
    """Eight clients play on through it. The usual is taken before it and after."""
    clients = stage.clients(8, pairs=16)
    usual, during = together(clients, Client.move, USUAL_SECONDS), []
    began = time.time()
    with stage.spawn("manage.py", "backup", stage.folder / "backup") as backup:
        while backup.poll() is None:
            during += together(clients, Client.move, 5)
    name = f"A move's p99 beside a backup ({time.time() - began:.0f} s)"
    usual += together(clients, Client.move, USUAL_SECONDS)
    assert backup.returncode == 0, "the backup failed"
    return _p99_over_the_usual(name, clients, during, usual)


def _storm(stage, version, count):
    """Eight clients play on through it. The usual is taken before it, and once it has passed."""
    clients = stage.clients(8, pairs=16)
    usual = together(clients, Client.move, USUAL_SECONDS)
    due, timings = stage.set("bring_due", count, 5, version), []
    while len(settled := stage.set("settled_at", due["ids"], version)) < count:
        assert time.time() < due["deadline"] + 1800, "the clock never caught up"
        timings += together(clients, Client.move, max(count / 300, 8))
    during = [(when, took) for when, took in timings if due["deadline"] <= when <= max(settled)]
    notices, began = stage.set("backlog"), time.time()
    eventually(lambda: not stage.set("backlog"), within=1800, every=5, what="the outbox to empty")
    print(f"The outbox sent the last {notices:,} notices in {time.time() - began:.0f} s.")
    usual += together(clients, Client.move, USUAL_SECONDS)
    name = f"A move's p99 as {count:,} deadlines fall ({max(settled) - due['deadline']:.0f} s)"
    return _p99_over_the_usual(name, clients, during, usual)


def _p99_over_the_usual(name, clients, during, usual):
    assert not any(client.failures for client in clients)
    over, under = (p99([seconds for _, seconds in timings]) for timings in (during, usual))
    return times_ratio(name, over, under, at_most=3)
