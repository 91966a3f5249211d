"""The browsers that a player has subscribed to push."""

import re
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Malformed, NotFound
from ginclub.notices.channels.push import PUSH
from ginclub.notices.models import Device, DeviceQuerySet, Notice, NoticeKind
from ginclub.notices.outbox import wake_channel
from ginclub.state.rate_limits import Rate

# Names this browser's device. It outlasts a session, so that any later sign-out removes it.
COOKIE = "push_device"
COOKIE_AGE = 400 * 86400  # the most that browsers allow
MOST_DEVICES = 10
TESTS = Rate("test_push", 20, 3600, gettext_lazy("You can send %(most)d test pushes an hour."))

PUSH_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.notify.windows.com",
    "*.push.apple.com",
)
# Strict enough that every URL parser reads the same host: no "\" or "@" before the path.
_ENDPOINT = re.compile(r"https://([a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)*)(:[0-9]{1,5})?/[!-~]*")

_BROWSERS = {"Edg": "Edge", "YaBrowser": "Yandex", "OPR": "Opera", "SamsungBrowser": "Samsung"}
_BROWSERS |= {name: name for name in ("Firefox", "Chrome", "Safari")}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def is_push_service(endpoint: str) -> bool:
    """The server posts to whatever a player gives it, so only known hosts will do."""
    found = _ENDPOINT.fullmatch(endpoint)
    if found is None:
        return False
    host = found[1].lower() + ("" if found[2] in (None, ":443") else found[2])
    return any(
        host.endswith(known[1:]) if known.startswith("*.") else host == known
        for known in (*PUSH_SERVICES, *settings.GINCLUB_PUSH_HOSTS)
    )


def _checked_keys(p256dh: str, auth: str) -> dict[str, str]:
    from cryptography.hazmat.primitives.asymmetric import ec

    refusal = Malformed("bad_keys", _("p256dh must be a 65-byte P-256 point, and auth 16 bytes."))
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise refusal from None
    if (len(point), len(secret)) != (65, 16):
        raise refusal
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}


def _label(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "")
    system = next((name for name in _SYSTEMS if name in user_agent), "")
    return ", ".join(filter(None, (browser, system)))


@transaction.atomic
def add_device(*, player: Player, endpoint: str, p256dh: str, auth: str, user_agent: str) -> Device:
    """A browser belongs to whoever subscribed it last. Past the limit, the oldest one goes."""
    if not is_push_service(endpoint):
        raise Malformed("bad_endpoint", _("The club does not know this browser’s push service."))
    fields = {"player": player, "label": _label(user_agent), **_checked_keys(p256dh, auth)}
    fields |= {"gone": False, "refused": False}
    device, _created = Device.objects.update_or_create(endpoint=endpoint, defaults=fields)
    others = (
        Device.objects.filter(player=player).exclude(pk=device.pk).order_by("gone", "-added_at")
    )
    Device.objects.filter(pk__in=[old.pk for old in others[MOST_DEVICES - 1 :]]).delete()
    return device


@transaction.atomic
def renew_device(*, old: DeviceQuerySet, **subscription: Any) -> Device:
    """A browser has replaced its subscription. One that its player turned off stays off."""
    if not old.exists():
        raise NotFound(_("You have no such device."))
    old.exclude(endpoint=subscription["endpoint"]).delete()
    return add_device(**subscription)


def devices_of(player: Player) -> QuerySet[Device]:
    return Device.objects.subscribed().filter(player=player)


def remove_device(*, player: Player, device_id: str) -> None:
    if not Device.objects.filter(player=player, pk=device_id).delete()[0]:
        raise NotFound(_("You have no such device."))


def send_test_push(*, player: Player) -> None:
    if not devices_of(player).exists():
        raise Conflict("no_devices", _("Turn push on for a device first."))
    TESTS.spend(player.pk)
    Notice.objects.create(
        player=player, channel=PUSH, kind=NoticeKind.ASKED_FOR, writer="notices.test"
    )
    wake_channel(PUSH)


def of_this_browser(request: HttpRequest, player: Player) -> DeviceQuerySet:
    device_id = request.COOKIES.get(COOKIE, "")
    return Device.objects.filter(player=player, pk__in=[device_id] if device_id.isalpha() else [])
