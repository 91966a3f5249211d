"""What a move costs: under load, and late in a long match."""

import time
from statistics import median

from tests.benchmarks.speed.clients import Client, together
from tests.benchmarks.speed.figures import Figure, p99, times_ratio
from tests.harness.programs import eventually

ROUNDS, SECONDS, CROWD_SECONDS = 6, 2, 10
OUTBOX_LAG = 2  # the notices of the last moves must not slow the do-nothing view


def load(new_stage):
    stage = new_stage()
    clients = stage.clients(8)
    together(clients, Client.move, SECONDS)  # to warm up
    idle, moves = [], []
    for _ in range(ROUNDS):
        time.sleep(OUTBOX_LAG)
        idle += together(clients, Client.nothing, SECONDS)
        moves += [seconds for _, seconds in together(clients, Client.move, SECONDS)]
    assert not any(client.failures for client in clients)
    rates = f"{len(moves) / ROUNDS / SECONDS:.0f}/s over {len(idle) / ROUNDS / SECONDS:.0f}/s"
    yield Figure("Moves over do-nothing views", len(moves) / len(idle), rates, at_least=0.3)
    yield times_ratio("A move's p99 over its median", p99(moves), median(moves), at_most=4)

    clients = stage.clients(32, pairs=2)
    made = len(together(clients, Client.move, CROWD_SECONDS))
    failed = sum(client.failures for client in clients)
    yield Figure("Failed moves, 32 clients", failed, f"of {made}", at_most=0)


def long_log(new_stage):
    stage = new_stage(GINCLUB_RATE_LIMITS="off")  # one pair plays a thousand moves in a rush
    # Entries 950 to 1,050 of three logs, against entries 1 to 20 of fifteen.
    [old], [young] = stage.clients(1, pairs=3), stage.clients(1, pairs=15)
    for table in old.tables:
        while table.version < 950 and table.turn is not None:
            old.move_at(table)
    old.tables = [table for table in old.tables if table.turn is not None]
    eventually(lambda: old.tick() < 0.05, what="the outbox to empty")
    young.reconnect()
    pairs = [(old.move(), young.move()) for _ in range(100 * len(old.tables))]
    late, early = map(median, zip(*pairs, strict=True))
    yield times_ratio("A move at entry 1,000 over one at entry 10", late, early, at_most=1.2)
