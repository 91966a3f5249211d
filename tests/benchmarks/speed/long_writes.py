"""Moves beside the club's longest writes. They matter on SQLite, which has one writer at a time."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from tests.benchmarks.speed.clients import Client, together
from tests.benchmarks.speed.figures import times_ratio
from tests.harness.programs import eventually

USUAL_SECONDS, READERS = 8, 5_000


def announcement(new_stage):
    stage = new_stage()
    admin = stage.set("admin_of", READERS)

    def announce():
        _call(stage, admin, "organiser/announcement/", {"text": "A championship!", "notify": True})
        eventually(lambda: not _call(stage, admin, "announcing/"), within=120, every=0.5)

    yield _beside(stage, announce, f"an announcement to {READERS:,}")


def deletion(new_stage):
    stage = new_stage()
    member = stage.set("busy_member")

    def delete():
        _call(stage, member, "me/deletion/", {"name": member["name"]})

    yield _beside(stage, delete, "a busy member's deletion")


def _call(stage, caller, path, body=None):
    headers = {"Authorization": f"Bearer {caller['token']}", "Content-Type": "application/json"}
    request = Request(f"{stage.url}/api/v1/{path}", body and json.dumps(body).encode(), headers)
    with urlopen(request, timeout=300) as answer:
        return json.loads(answer.read() or "null")


def _beside(stage, action, name):
    clients = stage.clients(2, pairs=32)
    together(clients, Client.move, 1)  # to warm up
    usual, during = together(clients, Client.move, USUAL_SECONDS), []
    began = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        acting = pool.submit(action)
        while not during or not acting.done():
            during += together(clients, Client.move, 1)
        acting.result()
    assert not any(client.failures for client in clients)
    name = f"The slowest move beside {name} ({time.monotonic() - began:.0f} s)"
    over, under = (max(seconds for _, seconds in timings) for timings in (during, usual))
    return times_ratio(name, over, under, at_most=10)
