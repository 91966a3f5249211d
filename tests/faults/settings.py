"""The club's real settings, for a process whose threads can be held and whose clock can be set."""

import threading
import time

import time_machine

from ginclub.settings import *  # noqa: F403
from ginclub.settings import GINCLUB_DATA

ROOT_URLCONF = "tests.faults.urls"


def _follow(file):
    """The file holds the seconds by which this process's clock is to be ahead, and from when."""

    def wanted():
        ahead, when = map(float, file.read_text().split()) if file.exists() else (0, 0)
        time.sleep(max(when - time.monotonic(), 0))
        return ahead

    ahead = wanted()
    clock = time_machine.travel(time.time() + ahead).start()
    time.time()  # it starts to run when it is first read

    def follow(ahead):
        while True:
            before, ahead = ahead, wanted()
            clock.shift(ahead - before)
            time.sleep(0.25)

    threading.Thread(target=follow, args=[ahead], daemon=True).start()


_follow(GINCLUB_DATA.with_name("clock"))
