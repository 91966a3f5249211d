"""Gets the club's certificate and renews it, in a thread of the server."""

import logging
import math
import ssl
import threading
import time
from asyncio.sslproto import SSLProtocol
from collections.abc import Callable

from django.db import connection
from django.utils import translation

from ginclub.operations.https.authority import Authority, NoCertificate
from ginclub.operations.https.certificate import store_certificate, stored_certificate
from ginclub.operations.https.check import warn_owners
from ginclub.operations.https.status import NO_CERTIFICATE, Cause, Status, stored_status

logger = logging.getLogger(__name__)

HOUR = 3600
REFUSALS_AN_HOUR = 5  # Let's Encrypt's limit on failed validations
# Shares of a certificate's life. Of 90 days, they are about one, two and three.
MAIL_AFTER, LEAST_USE, MAIL_EVERY = 1 / 90, 1 / 45, 1 / 30


class Keeper:
    def __init__(self, domain: str) -> None:
        self.authority = Authority()
        self.certificate = stored_certificate(domain)
        self.status = Status(domain, self.authority.url)
        known = stored_status()
        if known and (known.domain, known.authority) == (domain, self.authority.url):
            self.status = known
        # asyncio gives each connection a buffer of 256 KiB, where a TLS record has at most 16.
        setattr(SSLProtocol, "max_size", 17 * 1024)  # noqa: B010 - its types call it a constant
        # Each handshake takes the newest certificate, and open connections keep theirs.
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.sni_callback = self._present
        self._due = math.inf
        self._not_before = 0.0
        self._failures = 0
        self._unstored = b""

    def is_valid(self) -> bool:
        return bool(self.certificate and time.time() < self.certificate.expires_at)

    def start(self, on_valid: Callable[[], None]) -> None:
        """`on_valid` is called once, as soon as there is a certificate to serve with."""
        threading.Thread(target=self._run, args=[on_valid], name="https", daemon=True).start()

    def tend(self) -> float:
        """Does what is due, and gives the moment at which to be called again."""
        status, held = self.status, self.certificate
        if held and held.authority == self.authority.url and time.time() < self._due:
            due, ask_again = self.authority.renewal(held)
            self._due = max(min(due, held.expires_at), self._not_before)
            if time.time() < self._due:
                status.cause, status.failing_since = "", 0
                return min(self._due, ask_again)
        if time.time() < status.held_until:
            return self._say_trouble(until=status.held_until)
        try:
            self._renew()
        except NoCertificate as failure:
            return self._back_off(failure)
        return time.time()

    def record(self) -> None:
        """Tells `doctor` how things stand, and the owners if they have stood badly for long."""
        status, held, now = self.status, self.certificate, time.time()
        status.expires_at = held.expires_at if held else 0
        if held and status.cause:
            is_long = now >= status.failing_since + held.life * MAIL_AFTER
            if is_long and now >= status.mailed_at + held.life * MAIL_EVERY:
                warn_owners(status)
                status.mailed_at = now
        status.save()

    def _run(self, on_valid: Callable[[], None]) -> None:
        while not self.is_valid():
            self._take_a_step()
        on_valid()
        while True:
            self._take_a_step()

    def _take_a_step(self) -> None:
        try:
            wake_at = self.tend()
        except Exception as error:  # the thread must live, and the owner must hear of it
            logger.exception("The certificate could not be looked after")
            wake_at = self._back_off(NoCertificate(Cause.OTHER, type(error).__name__))
        try:
            self.record()
        except Exception:  # https must outlast a fault of the database
            logger.exception("The certificate's state could not be recorded")
        connection.close()
        while (left := wake_at - time.time()) > 0:
            time.sleep(min(left, 60))  # a machine that sleeps stops the time that this goes by

    def _renew(self) -> None:
        status = self.status
        try:
            # Kept until it is on the disk: a name may have only five in a week.
            self._unstored = self._unstored or self.authority.issue(status.domain)
            self.certificate = store_certificate(status.domain, status.authority, self._unstored)
        except OSError as error:
            raise NoCertificate(Cause.DISK, error.strerror) from error
        self._unstored, self._failures, self._due = b"", 0, math.inf
        self._not_before = time.time() + self.certificate.life * LEAST_USE
        status.cause, status.failing_since = "", 0
        until = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(self.certificate.expires_at))
        print(f"Got a certificate for {status.domain}, good until {until}", flush=True)

    def _back_off(self, failure: NoCertificate) -> float:
        status, now = self.status, time.time()
        status.cause, status.detail = failure.cause, failure.detail
        status.failing_since = status.failing_since or now
        status.held_until = failure.retry_at
        counts = failure.cause not in (Cause.NO_AUTHORITY, Cause.DISK)
        if counts:
            status.refused_at = [*status.refused_at, now][-REFUSALS_AN_HOUR:]
            if len(status.refused_at) == REFUSALS_AN_HOUR:
                status.held_until = max(status.held_until, status.refused_at[0] + HOUR)
        pause = min((60 if counts else 5) * 3**self._failures, HOUR)
        self._failures += 1
        return self._say_trouble(until=max(now + pause, status.held_until))

    def _say_trouble(self, *, until: float) -> float:
        with translation.override("en"):
            trouble = self.status.trouble
        next_try = time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(until))
        logger.error("%s %s The next try is at %s.", NO_CERTIFICATE, trouble, next_try)
        return until

    def _present(self, tls: ssl.SSLSocket | ssl.SSLObject, *asked: object) -> None:
        if self.certificate:
            tls.context = self.certificate.context
