"""`/events/?watch=table:ID`: server-sent events that say only that a page has changed."""

import asyncio
import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest, parse_cookie
from django.utils.translation import gettext as _

from ginclub.errors import ClubError, Forbidden, Malformed, NotFound, TooFast, database_trouble
from ginclub.serving.watcher import Stream, Watcher
from ginclub.state import presence
from ginclub.state.places import PLACES

MOST_PLACES = 4
MOST_OPEN = 100  # places per player, over all servers
PING = 15
_PLACE = re.compile(r"([a-z]{1,20}):([a-z0-9]{1,30})")


def admit(cookies: str, places: list[str]) -> Stream:
    request = HttpRequest()
    key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")
    request.session = SessionStore(key if key.isalnum() else None)
    player_id = get_user(request).pk
    if player_id is None:
        raise Forbidden("not_signed_in", _("You are not allowed to do this."))
    if not 1 <= len(places) <= MOST_PLACES:
        raise Malformed("malformed", _("A stream watches from 1 to %d places.") % MOST_PLACES)
    for place in places:
        found = _PLACE.fullmatch(place)
        kind = PLACES.get(found[1]) if found else None
        if not (found and kind and kind.admits(player_id, found[2])):
            raise NotFound
    if settings.GINCLUB_RATE_LIMITS and presence.open_places(player_id) >= MOST_OPEN:
        raise TooFast(_("A player may watch at most %d pages at once.") % MOST_OPEN, wait=30)
    return Stream(player_id, places, presence.arrive(player_id, places))


async def stream_events(watcher: Watcher, scope: dict[str, Any], receive: Any, send: Any) -> None:
    cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
    places = parse_qs(scope["query_string"].decode("latin-1")).get("watch", [])
    try:
        stream = await watcher.door.run(admit, cookies, places)
    except (ClubError, Error) as error:
        refused = error if isinstance(error, ClubError) else database_trouble(error)
        await _start(send, refused.status, b"text/plain; charset=utf-8")
        await send({"type": "http.response.body", "body": refused.message.encode()})
        return
    watcher.add(stream)
    gone = asyncio.create_task(_until_disconnect(receive))
    gone.add_done_callback(lambda task: stream.changed.set())
    try:
        await _start(send, 200, b"text/event-stream")
        sent: dict[str, str] = {}
        while not (gone.done() or watcher.closing):
            news = [item for item in stream.stamps.items() if sent.get(item[0]) != item[1]]
            sent.update(news)
            text = "".join(f"data: {place} {stamp}\n\n" for place, stamp in news) or "data:\n\n"
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
            with suppress(TimeoutError):
                await asyncio.wait_for(stream.changed.wait(), PING)
            stream.changed.clear()
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()
        await watcher.remove(stream)


async def _start(send: Any, status: int, content_type: bytes) -> None:
    headers = [
        (b"content-type", content_type),
        (b"cache-control", b"no-store"),
        (b"x-accel-buffering", b"no"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def _until_disconnect(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
