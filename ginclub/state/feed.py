"""What `GET /api/v1/events/` tells a player. An app registers its kinds of event in `live`."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeAlias

from ginclub.registry import Registry
from ginclub.state.places import place

# On the view's answer, with the player's id: the server is to keep this request open.
HEADER = "x-ginclub-feed"


class Event(NamedTuple):
    player_id: int
    key: str  # an event is sent once for each key, even if its data changes
    data: dict[str, Any]


# Given players' ids, the events that stand for them now, in a few queries for any number.
Source: TypeAlias = Callable[[Collection[int]], Iterable[Event]]

SOURCES: Registry[Source] = Registry()


def feed(kind: str) -> Callable[[Source], Source]:
    def register(source: Source) -> Source:
        SOURCES.add(kind, source)
        return source

    return register


def standing_events(player_ids: Collection[int]) -> dict[int, dict[str, str]]:
    """For each player, the events as they are sent, by their keys."""
    found: dict[int, dict[str, str]] = {player_id: {} for player_id in player_ids}
    for kind, source in SOURCES.items():
        for event in source(player_ids):
            text = f"event: {kind}\ndata: {json.dumps(event.data)}\n\n"
            found[event.player_id][f"{kind} {event.key}"] = text
    return found


@place("feed", admits=lambda player_id, key: False)  # only the API's view lets anyone in
def stamps(keys: Collection[str]) -> dict[str, str]:
    events = standing_events([int(key) for key in keys])
    return {str(player_id): json.dumps(texts) for player_id, texts in events.items()}
