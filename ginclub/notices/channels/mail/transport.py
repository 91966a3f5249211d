"""Handing mail to the SMTP server or the provider, over a few connections side by side.

Its threads only talk to the server. Whoever calls it does all else, the database included.
"""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend as Connection

from ginclub.notices.channels.mail.answers import Failure, Meaning, NotTaken, read_failure, shown
from ginclub.state.config import config

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 8
POLL_SECONDS = 0.2  # the longest that the caller is kept from looking for an urgent mail
SHORT_WAIT = timedelta(seconds=5)  # is sat out with the connections open
MOST_SHORT_WAITS = 3  # in a row, with no mail taken in between
LONG_WAIT = timedelta(minutes=1)  # where the server names none

T = TypeVar("T")


class Transport(Generic[T]):
    """It starts with one connection, adds others while all are busy, and backs off when told."""

    def __init__(self) -> None:
        self.stopped: Failure | None = None  # why nothing more is to be tried for now
        self._most = 1 if config.GINCLUB_LOCAL_MAIL else MOST_CONNECTIONS
        self._options = config.mail_options
        self._threads = ThreadPoolExecutor(MOST_CONNECTIONS + 1, thread_name_prefix="mail")
        self._idle: list[Connection] = []
        self._opening: Future[Connection | Failure] | None = None
        self._sending: dict[Future[Failure | None], tuple[Connection, T]] = {}
        self._has_spare = True  # one connection over the limit, for an urgent mail
        self._resting_until = 0.0
        self._short_waits = 0
        self._silences = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._sending)

    def is_ready(self, *, urgent: bool) -> bool:
        """Whether `hand_over` may be called. If not, it sets about making it so."""
        if self.stopped or time.monotonic() < self._resting_until:
            return False
        if len(self._sending) >= self._most + (urgent and self._has_spare):
            return False
        if not (self._idle or self._opening):
            if self._sending:
                self._opening = self._threads.submit(connect, self._options)
            elif isinstance(opened := connect(self._options), Failure):
                logger.error("The mail server cannot be used: %s", opened.answer)
                self.stopped = opened
            else:
                self._idle.append(opened)
        return bool(self._idle)

    def hand_over(self, mail: EmailMessage, about: T) -> None:
        connection = self._idle.pop()
        self._sending[self._threads.submit(_send, connection, mail)] = connection, about

    def answers(self) -> Iterator[tuple[T, Failure | None]]:
        """Waits a moment for any. `SLOW_DOWN` means that the mail is simply to be handed again."""
        pending: list[Future] = [*self._sending, *filter(None, [self._opening])]
        if pending:
            wait(pending, POLL_SECONDS, FIRST_COMPLETED)
        else:
            time.sleep(min(max(self._resting_until - time.monotonic(), 0), POLL_SECONDS))
        if self._opening and self._opening.done():
            opened, self._opening = self._opening.result(), None
            if isinstance(opened, Failure):
                self._narrow(len(self._sending) + len(self._idle))
            else:
                self._idle.append(opened)
        for future in [future for future in self._sending if future.done()]:
            connection, about = self._sending.pop(future)
            if future.result() is None:
                self._idle.append(connection)
            yield about, self._learn_from(future.result())

    def _narrow(self, most: int) -> None:
        self._most, self._has_spare = max(min(most, self._most), 1), False

    def _learn_from(self, failure: Failure | None) -> Failure | None:
        if failure is None:
            self._short_waits = self._silences = 0
        elif failure.meaning is Meaning.SLOW_DOWN:
            self._slow_down(failure)
        elif failure.meaning is Meaning.CROWDED and (
            others := len(self._sending) + len(self._idle)
        ):
            self._narrow(others)
            return Failure(Meaning.SLOW_DOWN, failure.answer)
        elif failure.meaning in (Meaning.UNREACHABLE, Meaning.UNANSWERED):
            # One may be a connection that has grown old, or something about that mail.
            self._silences += 1
            if self._silences > 1:
                self.stopped = Failure(Meaning.UNREACHABLE, failure.answer)
        return failure

    def _slow_down(self, failure: Failure) -> None:
        self._narrow(1)
        self._short_waits += time.monotonic() >= self._resting_until  # once for those sent together
        told = failure.wait or timedelta(seconds=self._short_waits)
        if told > SHORT_WAIT or self._short_waits > MOST_SHORT_WAITS:
            self.stopped = Failure(Meaning.SLOW_DOWN, failure.answer, failure.wait or LONG_WAIT)
        else:
            self._resting_until = time.monotonic() + told.total_seconds()

    def close(self) -> None:
        self._threads.shutdown()
        last = self._opening and self._opening.result()
        for connection in (last, *self._idle, *(one for one, _ in self._sending.values())):
            hang_up(connection)


def connect(options: dict[str, Any]) -> Connection | Failure:
    connection = None
    try:
        connection = get_connection(**options)
        connection.open()
    except Exception as error:
        hang_up(connection)
        # An answer such as 535 to the password, which a blocked account gets too.
        if code := getattr(error, "smtp_code", 0):
            meaning = Meaning.REFUSED if code >= 500 else Meaning.UNREACHABLE
            return Failure(meaning, read_failure(error, connection).answer)
        return Failure(Meaning.UNREACHABLE, shown(f"{type(error).__name__}: {error}", connection))
    return connection


def _send(connection: Connection, mail: EmailMessage) -> Failure | None:
    """After a failure the connection is closed, since its state is not known."""
    try:
        deliver(connection, mail)
    except Exception as error:
        hang_up(connection)
        return read_failure(error, connection)
    return None


def deliver(connection: Connection, mail: EmailMessage) -> str:
    """Gives the server's answer, or raises."""
    sent = connection.send_messages([mail])
    status = getattr(mail, "anymail_status", None)
    said = (status and status.status) or ()
    if not sent or "failed" in said:
        raise NotTaken(getattr(status and status.esp_response, "text", ""))
    return ", ".join(said) or getattr(getattr(connection, "connection", None), "answer_to_text", "")


def hang_up(connection: object) -> None:
    if isinstance(connection, Connection):
        with suppress(OSError):
            connection.close()
