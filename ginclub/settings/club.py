"""The club's own settings."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path

from ginclub.settings import environment


def _public_url() -> str:
    """As browsers write an origin: lower case, punycode, and no port that goes without saying."""
    url = environment.url("GINCLUB_URL", "https", "http", example="https://gin.example.org")
    if not url:
        return ""
    parts = urlsplit(url.lower())
    with suppress(UnicodeError):
        host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
        host = host.encode("idna").decode()
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        if is_bare and re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d+)?", host):
            return f"{parts.scheme}://{host}"
    raise environment.wrong("GINCLUB_URL", "a host with no path, like https://gin.example.org")


def _time_zone() -> ZoneInfo:
    name = environment.text("GINCLUB_TIME_ZONE", "UTC").lower()
    for known in ["UTC"] if name == "utc" else available_timezones():  # listing them is slow
        if known.lower() == name:
            return ZoneInfo(known)
    raise environment.wrong("GINCLUB_TIME_ZONE", "a time zone, such as Europe/Moscow")


GINCLUB_DATA = (
    Path(environment.text("GINCLUB_DATA") or user_data_path("ginclub")).expanduser().absolute()
)
GINCLUB_URL = _public_url()
GINCLUB_NAME = " ".join(environment.text("GINCLUB_NAME").split())
GINCLUB_TIME_ZONE = _time_zone()
GINCLUB_SIGNUP = environment.choice("GINCLUB_SIGNUP", "open", "invitation", "closed")
GINCLUB_DAILY_SECONDS = environment.number("GINCLUB_DAILY_SECONDS", 86400, least=2)
GINCLUB_LIVE_SECONDS = environment.number("GINCLUB_LIVE_SECONDS", 30, least=2)
GINCLUB_COMPLAINT_SECONDS = environment.number("GINCLUB_COMPLAINT_SECONDS", 14400, least=1)
GINCLUB_RATE_LIMITS = environment.choice("GINCLUB_RATE_LIMITS", "on", "off") == "on"
