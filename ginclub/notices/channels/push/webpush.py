"""Speaking to a push service. Importing this is slow, so it is done at first need."""

import logging
import secrets
import time
from email.utils import parseaddr
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from ginclub.notices.channels.mail.transport import TryAgain
from ginclub.notices.channels.push.devices import is_push_service
from ginclub.notices.models import Device
from ginclub.state import identity, keys

logger = logging.getLogger(__name__)

TIMEOUT = 5
GONE = (404, 410)
SLOW_DOWN = (406, 429)


class Gone(Exception):
    """The browser has ended this subscription."""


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
    site, sender = urlsplit(settings.GINCLUB_URL), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if site.scheme == "https" and not identity.is_loopback(site.hostname or ""):
        return f"https://{site.hostname}"
    is_real = not identity.is_loopback(sender.rpartition("@")[2])
    return f"mailto:{sender if is_real else 'trial@example.org'}"


def post(device: Device, payload: bytes, headers: dict[str, str], key: Vapid) -> None:
    """Returns when the push is taken or refused for good. Raises `Gone` or `TryAgain`."""
    from pywebpush import WebPusher

    if not is_push_service(device.endpoint):  # the operator has since taken its host off the list
        return
    service = urlsplit(device.endpoint).netloc.lower().removesuffix(":443")
    claims = {"aud": f"https://{service}", "sub": contact(), "exp": int(time.time()) + 12 * 3600}
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    try:
        with _Session() as session:
            pusher = WebPusher({"endpoint": device.endpoint, "keys": keys}, session)
            answer = pusher.send(payload, headers | key.sign(claims), timeout=TIMEOUT)
    except requests.RequestException as error:
        # The error's text quotes the endpoint, which is a secret.
        logger.warning("%s cannot be reached: %s", service, type(error).__name__)
        raise TryAgain from None
    assert isinstance(answer, requests.Response)
    if answer.status_code in GONE:
        raise Gone
    if answer.status_code >= 300:
        logger.warning("%s answered a push with %d", service, answer.status_code)
    if answer.status_code in SLOW_DOWN or answer.status_code >= 500:
        raise TryAgain(answer.headers.get("Retry-After"))
