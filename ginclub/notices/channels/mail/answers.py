"""What it means when the SMTP server or the provider does not take a mail."""

import re
import smtplib
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto
from http import HTTPStatus

from anymail.exceptions import AnymailAPIError, AnymailRecipientsRefused
from django.core.mail.backends.base import BaseEmailBackend as Connection

from ginclub.notices.channels.base import read_retry_after
from ginclub.notices.channels.mail.smtp import TextRefused, TextUnanswered
from ginclub.notices.faults import quotable


class Meaning(Enum):
    NO_SUCH_RECIPIENT = auto()
    TEXT_REFUSED = auto()  # as spam, say: the fault of this text, or of the sender
    REFUSED = auto()  # at another step, or for a fault of the club that may be mended
    BLOCKED = auto()  # one mail after another is refused
    UNANSWERED = auto()  # it may have been taken
    SLOW_DOWN = auto()
    CROWDED = auto()  # perhaps by the club's own connections
    UNREACHABLE = auto()
    FAULT = auto()  # of the server, which may soon pass


@dataclass(frozen=True)
class Failure:
    meaning: Meaning
    answer: str  # fit for a log and for the status page
    wait: timedelta | None = None  # as the server asks


# Servers report the sender's faults in their answer to RCPT too, also as 550.
# The last is Yandex's, which gives the same code when it blocks the sender.
OF_THE_RECIPIENT = re.compile(r"\b5\.(1\.(1|2|3|6|10)|2\.1|7\.1 No such user)\b", re.IGNORECASE)
# These come at any step, and Mandrill gives the last three as its reason to reject a recipient.
_OF_THE_CLUB = re.compile(
    r"\b5\.(4\.5|7\.60|1\.[78])\b|sender (verify|address)|sending (limit|quota)|not verified"
    r"|sendasdenied|\"(unsigned|invalid-sender|test-mode-limit)\"",
    re.IGNORECASE,
)
_NO_MAIL_AT_THAT_DOMAIN = 556
_TOO_MANY_CONNECTIONS = (421, 432)


class NotTaken(Exception):
    """Anymail raises nothing for a mail that has `failed`."""


def shown(answer: str, connection: Connection | None) -> str:
    """A server may quote the secret that it refuses, and admins and the log must not get that."""
    for name, value in vars(connection).items() if connection else ():
        if name.endswith(("password", "key", "token")) and len(str(value or "")) > 3:
            answer = answer.replace(str(value), "…")
    return quotable(answer)


def read_failure(error: Exception, connection: Connection | None) -> Failure:
    failure = _read(error)
    return replace(failure, answer=shown(failure.answer, connection))


def _read(error: Exception) -> Failure:
    if isinstance(error, NotTaken):
        return Failure(Meaning.FAULT, f"failed {error}")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, text = next(iter(error.recipients.values()))
        return _from_smtp(error, code, text)
    if isinstance(error, smtplib.SMTPResponseException):
        return _from_smtp(error, error.smtp_code, error.smtp_error)
    if isinstance(error, AnymailAPIError | AnymailRecipientsRefused):
        return _from_provider(error)
    if isinstance(error, OSError):
        meaning = Meaning.UNANSWERED if isinstance(error, TextUnanswered) else Meaning.UNREACHABLE
        return Failure(meaning, f"{type(error).__name__}: {error}")
    return Failure(Meaning.FAULT, type(error).__name__)  # its text may quote the mail


def _from_smtp(error: Exception, code: int, said: bytes | str) -> Failure:
    text = said.decode(errors="replace") if isinstance(said, bytes) else said
    to_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    if code in _TOO_MANY_CONNECTIONS:
        meaning = Meaning.CROWDED
    elif code < 500:
        meaning = Meaning.FAULT
    elif _OF_THE_CLUB.search(text):
        meaning = Meaning.REFUSED
    elif to_recipient and (code == _NO_MAIL_AT_THAT_DOMAIN or OF_THE_RECIPIENT.match(text)):
        meaning = Meaning.NO_SUCH_RECIPIENT
    else:
        meaning = Meaning.TEXT_REFUSED if isinstance(error, TextRefused) else Meaning.REFUSED
    return Failure(meaning, f"{code} {text}")


def _from_provider(error: AnymailAPIError | AnymailRecipientsRefused) -> Failure:
    response = error.response
    if response is None:
        cause = type(error.__cause__ or error).__name__
        was_sent = cause in ("ReadTimeout", "ReadTimeoutError")  # of requests, and of boto3
        return Failure(Meaning.UNANSWERED if was_sent else Meaning.UNREACHABLE, cause)
    if isinstance(response, dict):  # Amazon SES
        head, said = response["ResponseMetadata"], response.get("Error", {})
        status, headers = head["HTTPStatusCode"], head["HTTPHeaders"]
        text = f"{said.get('Code')}: {said.get('Message')}"
    else:
        status, headers, text = response.status_code, response.headers, response.text
    # Mailgun has no status for a recipient, and says it in words.
    is_refused = isinstance(error, AnymailRecipientsRefused) or (
        status == HTTPStatus.BAD_REQUEST and re.search(r"\bto'? parameter", text)
    )
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        meaning = Meaning.SLOW_DOWN
    elif is_refused and not _OF_THE_CLUB.search(text):
        meaning = Meaning.NO_SUCH_RECIPIENT
    else:
        meaning = Meaning.REFUSED if status < 500 else Meaning.FAULT
    wait = read_retry_after(headers.get("retry-after"))
    return Failure(meaning, f"{status} {text}", wait)
