"""Server-sent events: `/events/?watch=KIND:KEY` for pages, and the API's feed."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest, parse_cookie
from django.utils.translation import gettext as _

from ginclub.db.trouble import is_outage
from ginclub.errors import ClubError, Forbidden, Malformed, NotFound, database_trouble
from ginclub.serving.threads import Answer, Scope, Threads, until_disconnect
from ginclub.serving.watcher import Stream, Watcher
from ginclub.state import feed, presence
from ginclub.state.places import PLACES
from ginclub.web.handling import Pool

MOST_PLACES = 40  # the tabs of a browser share one stream
PING = 15
BRISK_PING = 3  # for a page that must soon notice a dead stream; `watch-stream.js` counts on both
READMIT = 45  # so that a revoked token loses its feed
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
    # One stale tab must not cut off the others.
    admitted = [place for place in dict.fromkeys(places) if _admits(place, player_id)]
    if not admitted:
        raise NotFound
    presence.check_room(player_id)
    return _open(player_id, admitted)


def _admits(place: str, player_id: int) -> bool:
    found = _PLACE.fullmatch(place)
    kind = PLACES.get(found[1]) if found else None
    return bool(found and kind and kind.admits(player_id, found[2]))


def _open(player_id: int, places: list[str]) -> Stream:
    return Stream(player_id, places, presence.arrive(player_id, places))


async def stream_pages(watcher: Watcher, scope: Scope, receive: Any, send: Any) -> None:
    """Says only that a page has changed."""
    cookies = dict(scope["headers"]).get(b"cookie", b"").decode("latin-1")
    query = parse_qs(scope["query_string"].decode("latin-1"))
    places, ping = query.get("watch", []), BRISK_PING if "brisk" in query else PING
    sent: dict[str, str] = {}

    async def news(stamps: dict[str, str]) -> str:
        changed = [item for item in stamps.items() if sent.get(item[0]) != item[1]]
        sent.update(changed)
        return "".join(f"data: {place} {stamp}\n\n" for place, stamp in changed) or "data:\n\n"

    await _stream(watcher, partial(admit, cookies, places), news, ping, receive, send)


def opens_feed(answer: Answer) -> bool:
    return feed.HEADER.encode() in dict(answer.start["headers"])


async def stream_feed(
    watcher: Watcher, threads: Threads, answer: Answer, scope: Scope, receive: Any, send: Any
) -> None:
    """Goes on with a request that the feed's view has let in, for as long as it still would."""
    player_id = int(dict(answer.start["headers"])[feed.HEADER.encode()])
    place, admitted = f"feed:{player_id}", time.monotonic()
    sent: dict[str, str] = {}

    async def news(stamps: dict[str, str]) -> str | None:
        nonlocal admitted, sent
        if time.monotonic() - admitted > READMIT:
            admitted = time.monotonic()
            with closing(await threads.answer(Pool.PLAY, scope, b"")) as again:
                if again.start["status"] in (401, 403):
                    return None
        before, sent = sent, json.loads(stamps.get(place, "{}"))
        return "".join(text for key, text in sent.items() if key not in before) or ":\n\n"

    await _stream(watcher, partial(_open, player_id, [place]), news, PING, receive, send)


async def _stream(
    watcher: Watcher,
    opening: Callable[[], Stream],
    news: Callable[[dict[str, str]], Awaitable[str | None]],
    ping: float,
    receive: Any,
    send: Any,
) -> None:
    """`news` turns the latest stamps into the text to send, or into None to end the stream."""
    try:
        stream = await watcher.visits.run(opening)
    except (ClubError, Error) as error:
        if not (isinstance(error, ClubError) or is_outage(error)):
            raise
        refused = error if isinstance(error, ClubError) else database_trouble(error)
        await _start(send, refused.status, b"text/plain; charset=utf-8")
        await send({"type": "http.response.body", "body": refused.message.encode()})
        return
    watcher.add(stream)
    gone = asyncio.create_task(until_disconnect(receive))
    gone.add_done_callback(lambda task: stream.changed.set())
    try:
        await _start(send, 200, b"text/event-stream")
        while not (gone.done() or watcher.closing):
            stream.changed.clear()
            if (text := await news(stream.stamps)) is None:
                break
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
            with suppress(TimeoutError):
                await asyncio.wait_for(stream.changed.wait(), ping)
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
