"""Where mail stays while no mail server is set: a file for each, in the data folder."""

import email
import email.policy
import hashlib
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.urls import reverse
from django.utils.crypto import salted_hmac

from ginclub.accounts.signin.addresses import canonical
from ginclub.state.config import config

KEPT = 500


@dataclass(frozen=True)
class KeptMail:
    name: str
    to: str
    subject: str
    at: datetime
    text: str
    html: str


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder().mkdir(0o700, parents=True, exist_ok=True)
        for mail in email_messages:
            # Renamed when whole, so that no reader sees half a mail.
            draft = folder() / f"{time.time_ns()}-{_mark(mail.to[0])}.part"
            draft.touch(0o600)
            draft.write_bytes(mail.message().as_bytes())
            draft.rename(draft.with_suffix(".eml"))
        return len(email_messages)

    def close(self) -> None:
        for name in names()[KEPT:]:
            (folder() / f"{name}.eml").unlink(missing_ok=True)


def folder() -> Path:
    return settings.GINCLUB_DATA / "mail"


def _mark(address: str) -> str:
    return hashlib.sha256(canonical(address).encode()).hexdigest()[:12]


def names() -> list[str]:
    """The newest first."""
    return sorted((path.stem for path in folder().glob("*.eml")), reverse=True)


def read(name: str) -> KeptMail | None:
    with suppress(OSError):
        content = (folder() / f"{name}.eml").read_bytes()
        mail: Any = email.message_from_bytes(content, policy=email.policy.default)
        text, html = (mail.get_body((kind, "plain")).get_content() for kind in ("plain", "html"))
        at = mail["Date"].datetime
        at = at if at.tzinfo else at.replace(tzinfo=UTC)
        return KeptMail(name, canonical(str(mail["To"])), str(mail["Subject"]), at, text, html)
    return None


def forget(addresses: Iterable[str]) -> None:
    for address in addresses:
        for path in folder().glob(f"*-{_mark(address)}.eml"):
            path.unlink(missing_ok=True)


def is_shown() -> bool:
    """Only a trial has the page."""
    return config.GINCLUB_LOCAL_MAIL and not settings.GINCLUB_URL


def key() -> str:
    """The page holds everyone's sign-in links, so it opens only for whoever runs the club."""
    return salted_hmac("mailbox", "", algorithm="sha256").hexdigest()[:32]


def secret_path() -> str:
    return f"{reverse('mailbox')}?key={key()}"
