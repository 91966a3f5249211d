"""uvicorn's HTTP, with the limits that it lacks: on a request's head, and on a stalled reader.

It overrides only asyncio's own callbacks, and reads `conn`, which is h11's state of the connection.
The other parser, httptools, drops the body of a request that offers `Upgrade: h2c`.
"""

import asyncio
import json
from http import HTTPStatus
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

LARGEST_HEAD = 32 * 1024
SLOWEST_HEAD = 20
SLOWEST_BODY = 150  # the application answers sooner; this ends a body that goes on regardless
LONGEST_STALL = 60


def error_body(code: str, message: str) -> bytes:
    """In English: Django, which knows the caller's language, never sees such a request."""
    return json.dumps({"error": {"code": code, "message": message}}).encode()


class BoundedHttp(H11Protocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.conn = h11.Connection(h11.SERVER, LARGEST_HEAD)
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._time_the_request()
        # So that every stall is a pause. At 0, TLS would pause with nothing left to write.
        transport.set_write_buffer_limits(high=1)

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in self._timers.values():
            timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            room = LARGEST_HEAD - len(self.conn.trailing_data[0])
            if not room:
                message = f"A request's address and headers may be {LARGEST_HEAD // 1024} KiB."
                self._refuse(HTTPStatus(431), error_body("too_large", message))
                return
            super().data_received(data[:room])
            data = data[room:]
        self._time_the_request()

    def pause_writing(self) -> None:
        self._time("stall", True, LONGEST_STALL, self.transport.abort)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._time("stall", False)
        super().resume_writing()

    def _time_the_request(self) -> None:
        sending = self.conn.their_state
        self._time("head", sending is h11.IDLE, SLOWEST_HEAD, self._refuse_as_too_slow)
        self._time("body", sending is h11.SEND_BODY, SLOWEST_BODY, self.transport.abort)

    def _time(self, name: str, runs: bool, *delay_and_call: Any) -> None:
        """A timer that is running already goes on."""
        if runs and name not in self._timers:
            self._timers[name] = asyncio.get_running_loop().call_later(*delay_and_call)
        elif not runs and name in self._timers:
            self._timers.pop(name).cancel()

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
