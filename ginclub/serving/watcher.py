"""The one watcher of a process, which tells all its streams when their pages have changed."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from ginclub.serving.background import DatabaseThread
from ginclub.state import presence
from ginclub.state.places import PLACES

logger = logging.getLogger(__name__)

POLL = 0.3  # how soon a change made by another process is seen
RENEW = 10
RELOAD_GRACE = 2  # a page that is back by then was only reloaded


@dataclass(eq=False)
class Stream:
    player_id: int
    places: list[str]
    presence_ids: list[int]
    stamps: dict[str, str] = field(default_factory=dict)
    changed: asyncio.Event = field(default_factory=asyncio.Event)


def read_stamps(places: Collection[str]) -> dict[str, str]:
    keys = defaultdict(list)
    for place in places:
        kind, _, key = place.partition(":")
        keys[kind].append(key)
    return {
        f"{kind}:{key}": stamp
        for kind in keys
        for key, stamp in PLACES[kind].stamps(keys[kind]).items()
    }


def _tell_of_leaving(stream: Stream) -> None:
    for place in stream.places:
        kind, _, key = place.partition(":")
        if on_leave := PLACES[kind].on_leave:
            on_leave(stream.player_id, key)


class Watcher:
    def __init__(self) -> None:
        self.closing = False
        self.visits = DatabaseThread("visits")  # comings and goings never hold up the watching
        self._database = DatabaseThread("watcher")
        self._streams: set[Stream] = set()
        self._nudged = asyncio.Event()

    def add(self, stream: Stream) -> None:
        self._streams.add(stream)
        self._nudged.set()

    async def remove(self, stream: Stream) -> None:
        self._streams.discard(stream)
        if self.closing:
            return  # the player has not left; their presence lapses if they do not come back
        try:
            await self.visits.run(presence.leave, stream.presence_ids)
            await asyncio.sleep(RELOAD_GRACE)
            await self.visits.run(_tell_of_leaving, stream)
        except Exception:
            logger.exception("Could not record that a page was closed")

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.closing = True
        for stream in self._streams:
            stream.changed.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def nudge() -> None:
            if self._streams:
                loop.call_soon_threadsafe(self._nudged.set)

        presence.watchers.append(nudge)
        renewed = time.monotonic()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), POLL if self._streams else None)
            self._nudged.clear()
            began = time.monotonic()
            try:
                await self._look()
                if began - renewed > RENEW:
                    renewed = began
                    ids = [id_ for stream in self._streams for id_ in stream.presence_ids]
                    await self.visits.run(presence.stay, ids)
            except Exception as error:
                logger.error("Could not look for changes: %r", error)
            # However many moves come in, looking takes at most a fifth of the time.
            await asyncio.sleep(min(4 * (time.monotonic() - began), POLL))

    async def _look(self) -> None:
        streams = list(self._streams)
        places = {place for stream in streams for place in stream.places}
        stamps = await self._database.run(read_stamps, places)
        for stream in streams:
            latest = {place: stamps.get(place, "") for place in stream.places}
            if latest != stream.stamps:
                stream.stamps = latest
                stream.changed.set()
