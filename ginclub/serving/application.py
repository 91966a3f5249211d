"""The ASGI application.

Django's own ASGI handler is slower than its WSGI one, and holds a thread for each open stream.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from typing import Any

from django.conf import settings
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ginclub.serving import streams
from ginclub.serving.heartbeat import Heartbeat, as_time
from ginclub.serving.protocol import error_body
from ginclub.serving.threads import Answer, Scope, Threads
from ginclub.serving.watcher import Watcher
from ginclub.state.arrival import ARRIVED_AT, SERVER_BEHIND
from ginclub.web.handling import Handling, Pool, handling_of

SLOWEST_BODY, SLOWEST_UPLOAD = 30, 120


class Application:
    def __init__(
        self, proxies: Sequence[str] = (), is_reachable: Callable[[], bool] = lambda: True
    ) -> None:
        self.watcher = Watcher()
        self.heartbeat = Heartbeat(is_reachable)
        self.threads = Threads()
        route: Any = self._route
        self.behind_proxies: Any = ProxyHeadersMiddleware(route, list(proxies))

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if settings.SECURE_SSL_REDIRECT:
            scope["scheme"] = "https"  # unless a named proxy says otherwise
        await self.behind_proxies(scope, receive, send)

    async def _route(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"] == "/events/":
            await streams.stream_pages(self.watcher, scope, receive, send)
            return
        handling = handling_of(scope["path"])
        seconds = SLOWEST_UPLOAD if handling.pool is Pool.LONG else SLOWEST_BODY
        # The body is read here, so that slow uploads tie up none of Django's threads.
        try:
            async with asyncio.timeout(seconds):
                body, length = await _read_body(scope, receive, handling.largest_body)
        except (TimeoutError, ConnectionError):
            await _refuse_as_too_slow(send, seconds)
            return

        # An underscore would let a client pass one header off as another.
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if name not in (b"content-length", b"transfer-encoding") and b"_" not in name
        ]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]
        if handling.pool is Pool.LONG:
            await self.threads.stream(scope, body, receive, send)
            return
        with closing(await self._answer(handling, scope, body)) as answer:
            if streams.opens_feed(answer):
                await streams.stream_feed(self.watcher, self.threads, answer, scope, receive, send)
            else:
                await answer.send_to(send)

    async def _answer(self, handling: Handling, scope: Scope, body: bytes) -> Answer:
        arrival = self.heartbeat.arrival()
        ARRIVED_AT.set(as_time(arrival))
        SERVER_BEHIND.set(self.heartbeat.behind)
        is_move = handling.takes_moves and scope["method"] == "POST"
        with self.heartbeat.answering(arrival) if is_move else nullcontext():
            return await self.threads.answer(handling.pool, scope, body)


async def _refuse_as_too_slow(send: Any, seconds: int) -> None:
    body = error_body("too_slow", f"A request's body must arrive within {seconds} seconds.")
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 408, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _read_body(scope: Scope, receive: Any, limit: int) -> tuple[bytes, int]:
    """The body and its length. Past the limit only a length comes back, for Django to refuse."""
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body = bytearray()
    while max(declared, len(body)) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body), len(body)
    return b"", limit + 1
