"""Speaking to a push service. Importing this is slow, so it is done at first need."""

import logging
import secrets
import time
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from ginclub.notices.channels.base import read_retry_after
from ginclub.notices.channels.push.devices import is_push_service
from ginclub.notices.faults import quotable
from ginclub.notices.models import Device
from ginclub.state import identity, keys
from ginclub.state.config import config

logger = logging.getLogger(__name__)

TIMEOUT = 5
TOKEN_LIFE = 12 * 3600

_tokens: dict[tuple[object, ...], tuple[int, dict[str, str]]] = {}


@dataclass(frozen=True)
class Failure:
    status: int | None  # None if no answer came
    answer: str
    wait: timedelta | None = None

    @property
    def is_gone(self) -> bool:
        """The browser has ended this subscription, or replaced it."""
        return self.status in (404, 410)

    @property
    def will_pass(self) -> bool:
        """As against a refusal of the club's key or contact, which somebody must mend."""
        return self.status is None or self.status in (406, 429) or self.status >= 500


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow none: it could lead to a host that is no push service."""


def club_key() -> Vapid:
    # Any 255 bits but zero are a P-256 private key.
    raw = keys.kept(
        "vapid", lambda: urlsafe_base64_encode((secrets.randbits(255) + 1).to_bytes(32))
    )
    return Vapid.from_raw(raw.encode())


def public_key() -> str:
    point = club_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def contact() -> str:
    """Apple refuses an address at localhost."""
    site, sender = urlsplit(settings.GINCLUB_URL), parseaddr(config.DEFAULT_FROM_EMAIL)[1]
    if site.scheme == "https" and not identity.is_loopback(site.hostname or ""):
        return f"https://{site.hostname}"
    is_real = not identity.is_loopback(sender.rpartition("@")[2])
    return f"mailto:{sender if is_real else 'trial@example.org'}"


def signed(device: Device, key: Vapid) -> dict[str, str]:
    """The VAPID header. Apple asks that its token be renewed at most hourly."""
    service = urlsplit(device.endpoint).netloc.lower().removesuffix(":443")
    claims, now = {"aud": f"https://{service}", "sub": contact()}, int(time.time())
    name = (key.public_key.public_numbers().x, *claims.values())
    made_at, header = _tokens.get(name, (0, {}))
    if not 0 <= now - made_at < TOKEN_LIFE // 2:
        header = key.sign(claims | {"exp": now + TOKEN_LIFE})
        _tokens[name] = now, header
    return header


def post(device: Device, payload: bytes, headers: dict[str, str]) -> Failure | None:
    from pywebpush import WebPusher

    if not is_push_service(device.endpoint):
        return Failure(HTTPStatus.FORBIDDEN, f"{device.service}: not in GINCLUB_PUSH_HOSTS")
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    try:
        with _Session() as session:
            pusher = WebPusher({"endpoint": device.endpoint, "keys": keys}, session)
            answer = pusher.send(payload, headers, timeout=TIMEOUT)
    except requests.RequestException as error:
        # The error's text quotes the endpoint, which is a secret.
        failure = Failure(None, f"{device.service}: {type(error).__name__}")
    else:
        assert isinstance(answer, requests.Response)
        if answer.status_code < 300:
            return None
        said = answer.text.replace(device.endpoint.rpartition("/")[2] or device.endpoint, "…")
        failure = Failure(
            answer.status_code,
            quotable(f"{device.service}: {answer.status_code} {said}"),
            read_retry_after(answer.headers.get("Retry-After")),
        )
    if not failure.is_gone:
        logger.warning("A push was not taken: %s", failure.answer)
    return failure
