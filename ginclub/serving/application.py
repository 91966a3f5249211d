"""The ASGI application.

Django's own ASGI handler is slower than its WSGI one, and holds a thread for each open stream.
"""

import asyncio
import json
from typing import Any, TypeAlias

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ginclub.serving.streams import stream_events
from ginclub.serving.watcher import Watcher

Scope: TypeAlias = dict[str, Any]

THREADS = 8
SLOWEST_UPLOAD = 30


class Application:
    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        wsgi: Any = get_wsgi_application()
        self.django: Any = WSGIMiddleware(wsgi, workers=THREADS)
        route: Any = self._route
        self.behind_proxies: Any = ProxyHeadersMiddleware(route, settings.GINCLUB_PROXIES)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if settings.SECURE_SSL_REDIRECT:
            scope["scheme"] = "https"  # unless a named proxy says otherwise
        await self.behind_proxies(scope, receive, send)

    async def _route(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["path"] == "/events/":
            await stream_events(self.watcher, scope, receive, send)
            return
        # The body is read here, so that slow uploads tie up none of Django's threads.
        try:
            async with asyncio.timeout(SLOWEST_UPLOAD):
                body, length = await _read_body(scope, receive)
        except (TimeoutError, ConnectionError):
            await _refuse_as_too_slow(send)
            return

        async def whole_body() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        # An underscore would let a client pass one header off as another.
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if name not in (b"content-length", b"transfer-encoding") and b"_" not in name
        ]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]
        await self.django(scope, whole_body, send)


async def _refuse_as_too_slow(send: Any) -> None:
    """In English: Django, which knows the caller's language, never sees this request."""
    message = f"A request's body must arrive within {SLOWEST_UPLOAD} seconds."
    body = json.dumps({"error": {"code": "too_slow", "message": message}}).encode()
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 408, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _read_body(scope: Scope, receive: Any) -> tuple[bytes, int]:
    """The body and its length. Past the limit only a length comes back, for Django to refuse."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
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
