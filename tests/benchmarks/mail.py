"""`python -m tests.benchmarks.mail [MAILS]`: how fast a backlog drains to a slow SMTP server.

A real club sends each of its players a result, to a server that takes 100 ms for every mail. One
connection could send 10 a second at most, and the figure is the rate over that.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.harness.club import Club
from tests.harness.programs import Smtp, eventually

DELAY = 0.1
TARGET = 3

FILL = """
from ginclub.operations.upgrade import prepare_data
prepare_data()
from django.db import transaction
from tests.harness.matches import new_match, resign
from tests.harness.players import make_player
with transaction.atomic():
    for number in range({pairs}):
        host, guest = make_player(f"host{{number}}"), make_player(f"guest{{number}}")
        resign(new_match(host, guest), host)
"""


class SlowSmtp(Smtp):
    def __init__(self):
        super().__init__()
        self.times = []

    async def handle_DATA(self, server, session, envelope):
        self.times.append(time.monotonic())
        self.messages.append(envelope.rcpt_tos[0])
        await asyncio.sleep(DELAY)
        return "250 OK"


def measure(mails, folder):
    """Mails a second, from the first one's arrival to the answer to the last."""
    with SlowSmtp() as smtp:
        club = Club(folder, EMAIL_URL=smtp.url)
        club.shell(FILL.format(pairs=mails // 2), timeout=None)
        with club:
            eventually(lambda: len(smtp.times) >= mails, within=mails, what="the backlog to drain")
        assert len(set(smtp.messages)) == len(smtp.messages) == mails
        return mails / (smtp.times[-1] + DELAY - smtp.times[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mails", nargs="?", type=int, default=300)
    with tempfile.TemporaryDirectory() as scratch:
        rate = measure(parser.parse_args().mails // 2 * 2, Path(scratch))
    print(f"{rate:.1f} mails a second: {rate * DELAY:.1f} times one connection's limit")
    raise SystemExit(rate * DELAY < TARGET)
