"""uvicorn's HTTP, with the limits that it lacks: on a request's head, and on a stalled reader."""

import asyncio
import json
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 32 * 1024
SLOWEST_HEAD = 20
SLOWEST_BODY = 150  # the application answers sooner; this ends a body that goes on regardless
LONGEST_STALL = 60


def error_body(code: str, message: str) -> bytes:
    """In English: Django, which knows the caller's language, never sees such a request."""
    return json.dumps({"error": {"code": code, "message": message}}).encode()


class Timer:
    def __init__(self) -> None:
        self._handle: asyncio.TimerHandle | None = None

    @property
    def is_set(self) -> bool:
        return self._handle is not None

    def set(self, seconds: float, *call: Any) -> None:
        self.cancel()
        self._handle = asyncio.get_running_loop().call_later(seconds, *call)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()
            self._handle = None


class BoundedHttp(HttpToolsProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.set_write_buffer_limits(high=0)  # so that every stall is a pause
        self._reading, self._writing = Timer(), Timer()
        self._room = LARGEST_HEAD  # for bytes that are not the body's, trailers too
        self._reading.set(SLOWEST_HEAD, self._refuse_as_too_slow)

    def connection_lost(self, exc: Exception | None) -> None:
        self._reading.cancel()
        self._writing.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._expect_head()
        while data and not self.transport.is_closing():
            piece, data = data[: self._room], data[self._room :]
            self._room -= len(piece)
            super().data_received(piece)
            if not self._room:
                message = f"A request's address and headers may be {LARGEST_HEAD // 1024} KiB."
                self._refuse(HTTPStatus(431), error_body("too_large", message))

    def on_message_begin(self) -> None:
        self._expect_head()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._room = LARGEST_HEAD
        self._reading.set(SLOWEST_BODY, self.transport.abort)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = LARGEST_HEAD
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._reading.cancel()
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._writing.set(LONGEST_STALL, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._writing.cancel()
        super().resume_writing()

    def _expect_head(self) -> None:
        if not self._reading.is_set:
            self._reading.set(SLOWEST_HEAD, self._refuse_as_too_slow)

    def _refuse_as_too_slow(self) -> None:
        message = f"A request's headers must arrive within {SLOWEST_HEAD} seconds."
        self._refuse(HTTPStatus.REQUEST_TIMEOUT, error_body("too_slow", message))

    def _refuse(self, status: HTTPStatus, body: bytes) -> None:
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
            f"content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
