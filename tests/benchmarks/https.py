"""What https costs: python -m tests.benchmarks.https [ROUNDS]

Two clubs stand side by side, one of them with a certificate from pebble, and take turns.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack
from http.client import HTTPSConnection
from pathlib import Path
from ssl import create_default_context

import django
import psutil

from tests.benchmarks.speed.figures import Figure

SECONDS, OUTBOX_LAG, CONNECTIONS = 2, 2, 200


def mebibytes(club):
    return psutil.Process(club.process.pid).memory_info().rss / 2**20


def measure(folder, rounds):
    from tests.benchmarks.speed.clients import Client, Stage, together
    from tests.harness.authority import OnlineClub, Pebble

    class OnlineStage(OnlineClub, Stage):
        def clients(self, count):
            context = create_default_context(cafile=self.pebble.roots)
            context.check_hostname = False
            found = super().clients(count)
            for client in found:
                client.connection = HTTPSConnection("127.0.0.1", self.port, context=context)
            return found

    with ExitStack() as stack:
        pebble = stack.enter_context(Pebble(folder))
        plain = stack.enter_context(Stage(folder / "http"))
        secure = stack.enter_context(OnlineStage(folder / "https", pebble))
        secure.http.get(f"{secure.loopback}/healthz")  # as the other was asked at its start
        time.sleep(10)
        with_tls, without = mebibytes(secure), mebibytes(plain)
        detail = f"{with_tls:.0f} against {without:.0f}"
        yield Figure("MiB more, idle", with_tls - without, detail, at_most=15)

        for _ in range(CONNECTIONS):
            stack.enter_context(secure.connect())
        each = (mebibytes(secure) - with_tls) * 1024 / CONNECTIONS
        yield Figure("KiB for an open connection", each, f"of {CONNECTIONS}", at_most=128)

        crowds = {club: club.clients(8) for club in (plain, secure)}
        moves = dict.fromkeys(crowds, 0)
        for counts in (False, *[True] * rounds):  # the first warms up
            for club, crowd in crowds.items():
                time.sleep(OUTBOX_LAG)
                moves[club] += counts * len(together(crowd, Client.move, SECONDS))
        assert not any(client.failures for crowd in crowds.values() for client in crowd)
        rates = " over ".join(f"{moves[club] / rounds / SECONDS:.0f}/s" for club in (secure, plain))
        yield Figure(
            "Moves over https, to http", moves[secure] / moves[plain], rates, at_least=0.85
        )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as scratch:
        figures = list(measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 8))
    for figure in figures:
        print(f"{figure.name}: {figure.value:.2f} ({figure.target}), {figure.detail}")
    sys.exit(not all(figure.is_met for figure in figures))
