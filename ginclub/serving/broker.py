"""Kombu's `memory://` transport, woken by each message.

Kombu's own polls, which either keeps a club player waiting or keeps an idle club busy.
"""

import threading
from typing import Any

from kombu.transport import memory

_arrived = threading.Event()


class Channel(memory.Channel):
    def basic_publish(self, *args: Any, **kwargs: Any) -> None:
        super().basic_publish(*args, **kwargs)
        _arrived.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        _arrived.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            if not _arrived.wait(timeout):
                raise
