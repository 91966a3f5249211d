"""What the server holds and sends: open tables, an idle club, and the table's first load."""

import re
import socket
import time
from contextlib import ExitStack
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks.speed.figures import Figure
from tests.harness.browser import QUIET, Visitors, chromium_path, first_load
from tests.harness.matches import sit_down

OPEN_TABLES, IDLE_SECONDS = 1000, 30


def _watch(stage, table):
    stream = socket.create_connection(("127.0.0.1", stage.port), timeout=30)
    request = f"GET /events/?watch=table:{table.id} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    stream.sendall(f"{request}Cookie: sessionid={table.seats[0]['session']}\r\n\r\n".encode())
    _until(stream, table.version)
    return stream


def _until(stream, version):
    heard = b""
    while not re.search(rb"version %d\s" % version, heard):
        heard += (news := stream.recv(4096))
        assert news, heard


def open_tables(new_stage):
    stage = new_stage()
    [client] = stage.clients(1, pairs=OPEN_TABLES // 5, each=5)
    server = psutil.Process(stage.process.pid)
    threads, delays = server.num_threads(), []
    with ExitStack() as stack:
        streams = [stack.enter_context(_watch(stage, table)) for table in client.tables]
        for table, stream in list(zip(client.tables, streams, strict=True))[::5]:
            began = time.perf_counter()
            client.move_at(table)
            _until(stream, table.version)
            delays.append(time.perf_counter() - began)
        added = (server.num_threads() - threads) / OPEN_TABLES
        size = f"{server.num_threads()} threads, {server.memory_info().rss / 2**20:.0f} MiB in all"
    yield Figure("Threads for each of 1,000 open tables", added, size, at_most=0.05)
    detail = f"worst of {len(delays)}; median {median(delays):.2f}"
    yield Figure("Seconds until one of them shows a move", max(delays), detail, at_most=1)


def idle(new_stage):
    stage = new_stage()
    north, south = stage.members("north", "south")
    match = sit_down(north, south)
    with sync_playwright() as playwright:
        visit = Visitors(playwright.chromium.launch(executable_path=chromium_path(), args=QUIET))
        sizes = first_load(visit(stage, north), f"/matches/{match['id']}/")
        visit.close()
    assert all(url.startswith(stage.url) for url in sizes)
    detail = f"{len(sizes)} requests"
    yield Figure("KB in the table's first load", sum(sizes.values()) / 1000, detail, at_most=100)

    time.sleep(5)
    server = psutil.Process(stage.process.pid)
    detail = f"over {IDLE_SECONDS} s"
    yield Figure("Percent of a core, idle", server.cpu_percent(IDLE_SECONDS), detail, at_most=3)
    yield Figure("MiB, idle", server.memory_info().rss / 2**20, at_most=150)
    began = time.perf_counter()
    stage.process.terminate()
    stage.process.wait()
    yield Figure("Seconds to stop", time.perf_counter() - began, at_most=5)
