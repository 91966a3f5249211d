"""Runs Django on pools of threads, so that no client can hold one that takes moves."""

import asyncio
from collections.abc import Iterator
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeAlias

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from ginclub.web.handling import Pool

Scope: TypeAlias = dict[str, Any]

THREADS = {Pool.PLAY: 8, Pool.LONG: 4, Pool.MONITORS: 1}
PIECE = 128 * 1024


class Answer:
    """A whole response, kept for a client to read at its own pace. A large one waits on disk."""

    def __init__(self) -> None:
        self.start: dict[str, Any] = {}
        self._body: IO[bytes] = SpooledTemporaryFile(PIECE)  # noqa: SIM115
        self._failure: OSError | None = None

    async def keep(self, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start":
            self.start = message
            return
        try:
            self._body.write(message["body"])
        except OSError as error:
            self._failure = error  # raised here, it would leave a2wsgi's thread waiting for ever

    async def send_to(self, send: Any) -> None:
        if self._failure:
            raise self._failure
        left = self._body.tell()
        self._body.seek(0)
        await send(self.start)
        while left > PIECE:
            left -= len(piece := self._body.read(PIECE))
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body", "body": self._body.read()})

    def close(self) -> None:
        self._body.close()


class Threads:
    def __init__(self) -> None:
        self._django: Any = get_wsgi_application()
        apps: dict[Pool, Any] = {Pool.LONG: self._while_wanted}
        self.pools: dict[Pool, Any] = {
            pool: WSGIMiddleware(apps.get(pool, self._django), count)
            for pool, count in THREADS.items()
        }

    async def answer(self, pool: Pool, scope: Scope, body: bytes) -> Answer:
        answer = Answer()
        await self.pools[pool](scope, _giving(body), answer.keep)
        return answer

    async def stream(self, scope: Scope, body: bytes, receive: Any, send: Any) -> None:
        """Sends an answer as it is made, and stops making it if the client goes."""
        gone = asyncio.create_task(until_disconnect(receive))
        try:
            await self.pools[Pool.LONG](scope | {"gone": gone}, _giving(body), send)
        finally:
            gone.cancel()

    def _while_wanted(self, request: dict[str, Any], start_response: Any) -> Iterator[bytes]:
        with closing(self._django(request, start_response)) as chunks:
            for chunk in chunks:
                if request["asgi.scope"]["gone"].done():
                    return
                yield chunk


def _giving(body: bytes) -> Any:
    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    return receive


async def until_disconnect(receive: Any) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
