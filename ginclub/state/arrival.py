"""When the request in hand reached the server, which may be well before a thread took it up."""

from contextvars import ContextVar
from datetime import datetime, timedelta

# With the last byte of its body, so that nobody gains time by sending slowly. None in a worker.
ARRIVED_AT: ContextVar[datetime | None] = ContextVar("arrived_at", default=None)

# How long ago this server last proved that it could take a move.
SERVER_BEHIND: ContextVar[timedelta] = ContextVar("server_behind", default=timedelta())
