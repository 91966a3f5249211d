"""Handing mail to the SMTP server or the provider, and reading what their refusals mean."""

import logging
import re
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

logger = logging.getLogger(__name__)

NO_SUCH_MAILBOX = (501, 550, 551, 553)


class TryAgain(Exception):
    def __init__(self, retry_after: str | None = None) -> None:
        self.pause = _pause(retry_after or "")


def _pause(retry_after: str) -> timedelta:
    """The header holds either seconds or a date."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdecimal():
            return timedelta(seconds=int(retry_after))
        return parsedate_to_datetime(retry_after) - timezone.now()
    return timedelta()


class Transport:
    """One connection for a batch. Once the server is down, the rest do not wait for it in turn."""

    def __init__(self) -> None:
        self._backend: BaseEmailBackend | None = None
        self._down: TryAgain | None = None
        self._unanswered = 0

    def connect(self) -> BaseEmailBackend:
        if self._down:
            raise self._down
        if self._backend is None:
            try:
                self._backend = get_connection()
                self._backend.open()
            except Exception as error:
                logger.error("The mail server cannot be used: %s: %s", type(error).__name__, error)
                self.close()
                self._down = TryAgain()
                raise self._down from None
        return self._backend

    def hand_over(self, mail: EmailMessage) -> None:
        """Returns when the mail is taken or refused for good, and otherwise raises `TryAgain`."""
        backend = self.connect()
        try:
            sent = backend.send_messages([mail])
        except Exception as error:
            # Only the kind of error is logged: its text may quote the mail.
            what = type(error).__name__, _code(error) or "with no answer"
            if _recipient_is_refused(error):
                logger.warning("A mail's recipient was refused: %s %s", *what)
                return
            logger.warning("A mail was not sent, and will be tried again: %s %s", *what)
            raise self._failed(error) from None
        self._unanswered = 0
        status = getattr(mail, "anymail_status", None)
        if not sent or (status and "failed" in (status.status or ())):
            logger.warning("A mail was not sent, and will be tried again: the provider failed")
            raise TryAgain

    def _failed(self, error: Exception) -> TryAgain:
        self.close()
        headers = getattr(getattr(error, "response", None), "headers", {})
        refusal = TryAgain(headers.get("Retry-After"))
        # One lost answer may be a connection that has grown old, or something about that mail.
        self._unanswered = 0 if _code(error) else self._unanswered + 1
        if self._unanswered > 1 or _code(error) == HTTPStatus.TOO_MANY_REQUESTS:
            self._down = refusal
        return refusal

    def close(self) -> None:
        backend, self._backend = self._backend, None
        if backend:
            with suppress(OSError):
                backend.close()


def _code(error: Exception) -> int | None:
    """The SMTP or HTTP status, if an answer came."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, _)] = error.recipients.values()
        return code
    return getattr(error, "smtp_code", None) or getattr(error, "status_code", None)


def _recipient_is_refused(error: Exception) -> bool:
    """As against a fault of the server or of the club's settings, which may be mended."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
        return code in NO_SUCH_MAILBOX and not re.search(rb"(?i)\b5\.7\.\d|relay", text)
    if isinstance(error, AnymailAPIError) and error.status_code == 400:
        # Mailgun has no status for a recipient, and says it in words.
        return bool(re.search(r"\bto'? parameter", getattr(error.response, "text", "")))
    return isinstance(error, AnymailRecipientsRefused)
