"""Moves and the clock, while the coach works through a backlog in the same process."""

from statistics import median

from tests.benchmarks.speed.clients import Client, together
from tests.benchmarks.speed.figures import p99, times_ratio
from tests.benchmarks.speed.scale import lone_deadline

ROUNDS, SECONDS = 3, 3


def coach(new_stage):
    stage = new_stage()
    stage.set("play_hands")
    version = stage.set("fill", 500)
    clients = stage.clients(1, pairs=128)  # so many that no hand of theirs ends
    usual, during = [], []
    for _ in range(ROUNDS):
        usual += [took for _, took in together(clients, Client.move, SECONDS)]
        stage.set("set_coach_to_work", True)
        during += [took for _, took in together(clients, Client.move, SECONDS)]
        assert stage.set("set_coach_to_work", False), "the coach ran out of work"
    assert not clients[0].failures
    name = "A move beside the coach, over the usual"
    yield times_ratio(name, median(during), median(usual), at_most=1.25)
    yield times_ratio("Its p99, likewise", p99(during), p99(usual), at_most=3)
    stage.set("set_coach_to_work", True)
    yield lone_deadline(stage, version, 4, "Seconds late, a deadline beside the coach")
    assert stage.set("set_coach_to_work", False), "the coach ran out of work"
