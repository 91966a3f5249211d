"""The club's name and address."""

import ipaddress
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from ginclub.state import keys
from ginclub.state.config import config

DEFAULT_TRIAL_ADDRESS = "http://127.0.0.1:8000"


def club_name() -> str:
    return config.GINCLUB_NAME or _("Gin Club")


def address() -> str:
    """The start of every link that leaves the site. Unless set, where it was last served."""
    return settings.GINCLUB_URL or keys.read("trial_address") or DEFAULT_TRIAL_ADDRESS


def remember_address(url: str) -> None:
    keys.write("trial_address", url)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def context(request: HttpRequest) -> dict[str, Any]:
    return {"club_name": club_name}
