"""A server's heartbeat: its proof that it has answered every move that came before some moment.

Moments are those of `time.monotonic` until they are stored, since the system's clock may be set.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import Error
from django.utils import timezone

from ginclub.serving.background import DatabaseThread
from ginclub.state import uptime

logger = logging.getLogger(__name__)

PERIOD = 0.5
STALL = 2 * PERIOD


def as_time(moment: float) -> datetime:
    return timezone.now() - timedelta(seconds=time.monotonic() - moment)


class Heartbeat:
    def __init__(self, is_reachable: Callable[[], bool] = lambda: True) -> None:
        self._is_reachable = is_reachable
        self._proved = time.monotonic()
        self._ticks = (self._proved, self._proved)
        self._unanswered: list[float] = []

    @property
    def behind(self) -> timedelta:
        return timedelta(seconds=time.monotonic() - self._proved)

    def tick(self) -> None:
        """To be called once a period, by which a stall of the whole process is noticed."""
        self._ticks = (self._ticks[1], time.monotonic())

    def arrival(self) -> float:
        """Now; but what is read just after a stall may have come at any time during it."""
        (before, last), now = self._ticks, time.monotonic()
        if last - before > STALL:
            return before
        return last if now - last > STALL else now

    @contextmanager
    def answering(self, arrival: float) -> Iterator[None]:
        """No deadline after this moment expires until the block is left."""
        self._unanswered.append(arrival)
        try:
            yield
        finally:
            self._unanswered.remove(arrival)

    async def run(self, server: str, threads: Executor) -> None:
        """A probe queues for the threads as a move would, so it waits if a move would have to."""
        loop, database = asyncio.get_running_loop(), DatabaseThread("heartbeat")
        while True:
            began = time.monotonic()
            probe = loop.run_in_executor(threads, time.monotonic)
            with self.answering(self.arrival()):
                while not (await asyncio.wait([probe], timeout=PERIOD))[0]:
                    await self._write(server, database)
            await self._write(server, database)
            await asyncio.sleep(max(began + PERIOD - time.monotonic(), PERIOD / 5))

    async def _write(self, server: str, database: DatabaseThread) -> None:
        if not self._is_reachable():
            return  # the silence makes an outage, so that nobody loses a turn meanwhile
        answered_until = min([self.arrival(), *self._unanswered])
        try:
            await database.run(uptime.server_beat, server, as_time(answered_until))
        except Error as error:
            logger.error("The heartbeat cannot be written: %s", error)
        else:
            self._proved = answered_until
