"""Handing mail to the SMTP server or the provider, and reading what their refusals mean."""

import logging
import re
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime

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


class Carrier:
    """One connection for a batch, opened at first need."""

    def __init__(self) -> None:
        self._backend: BaseEmailBackend | None = None
        self.is_down = False  # then the rest of the batch does not wait for it in turn

    def hand_over(self, mail: EmailMessage) -> None:
        """Returns when the mail is taken or refused for good, and otherwise raises `TryAgain`."""
        backend = self._open()
        try:
            sent = backend.send_messages([mail])
        except Exception as error:
            # Only the kind of error is logged: its text may quote the mail.
            if _recipient_is_refused(error):
                logger.warning("A mail's recipient was refused: %s", _describe(error))
                return
            logger.warning("A mail was not sent, and will be tried again: %s", _describe(error))
            self.close()
            headers = getattr(getattr(error, "response", None), "headers", {})
            raise TryAgain(headers.get("Retry-After")) from None
        status = getattr(mail, "anymail_status", None)
        if not sent or (status and "failed" in (status.status or ())):
            logger.warning("A mail was not sent, and will be tried again: the provider failed")
            raise TryAgain

    def _open(self) -> BaseEmailBackend:
        if self._backend is None and not self.is_down:
            try:
                self._backend = get_connection()
                self._backend.open()
            except Exception as error:
                logger.error("The mail server cannot be used: %s: %s", type(error).__name__, error)
                self.is_down = True
                self.close()
        if self._backend is None:
            raise TryAgain
        return self._backend

    def close(self) -> None:
        backend, self._backend = self._backend, None
        if backend:
            with suppress(OSError):
                backend.close()


def _describe(error: Exception) -> str:
    code = getattr(error, "smtp_code", None) or getattr(error, "status_code", None)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, _)] = error.recipients.values()
    return f"{type(error).__name__} {code or ''}".strip()


def _recipient_is_refused(error: Exception) -> bool:
    """As against a fault of the server or of the club's settings, which may be mended."""
    from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused

    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
        return code in NO_SUCH_MAILBOX and not re.search(rb"(?i)\b5\.7\.\d|relay", text)
    if isinstance(error, AnymailAPIError) and error.status_code == 400:
        # Mailgun has no status for a recipient, and says it in words.
        return bool(re.search(r"\bto'? parameter", getattr(error.response, "text", "")))
    return isinstance(error, AnymailRecipientsRefused)
