"""The club's own settings."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path

from ginclub.settings.environment import between, env, one_of, url_of, wrong


def _public_url() -> str:
    """As browsers write an origin: lower case, punycode, and no port that goes without saying."""
    url = url_of("GINCLUB_URL", "https", "http", example="https://gin.example.org")
    if not url:
        return ""
    parts = urlsplit(url.lower())
    with suppress(UnicodeError):
        host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
        host = host.encode("idna").decode()
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment)
        if is_bare and re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:.]+\])(:\d+)?", host):
            return f"{parts.scheme}://{host}"
    raise wrong("GINCLUB_URL", "a host with no path, like https://gin.example.org")


def _time_zone() -> ZoneInfo:
    name = env("GINCLUB_TIME_ZONE")
    for known in ["UTC"] if name == "utc" else available_timezones():  # listing them is slow
        if known.lower() == name:
            return ZoneInfo(known)
    raise wrong("GINCLUB_TIME_ZONE", "a time zone, such as Europe/Moscow")


GINCLUB_DATA = Path(env("GINCLUB_DATA") or user_data_path("ginclub")).expanduser().absolute()
GINCLUB_URL = _public_url()
GINCLUB_NAME = " ".join(env("GINCLUB_NAME").split())
GINCLUB_TIME_ZONE = _time_zone()
GINCLUB_SIGNUP = one_of("GINCLUB_SIGNUP", "open", "invitation", "closed")
GINCLUB_DAILY_SECONDS = between("GINCLUB_DAILY_SECONDS", 2)
GINCLUB_LIVE_SECONDS = between("GINCLUB_LIVE_SECONDS", 2)
GINCLUB_COMPLAINT_SECONDS = between("GINCLUB_COMPLAINT_SECONDS", 1)
GINCLUB_RATE_LIMITS = one_of("GINCLUB_RATE_LIMITS", "on", "off") == "on"
