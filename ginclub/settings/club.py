"""The club's own settings."""

import os
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path

from ginclub.settings import address
from ginclub.settings.environment import between, checked, env, one_of, url_of, wrong


def _time_zone() -> ZoneInfo:
    name = env("GINCLUB_TIME_ZONE")
    for known in ["UTC"] if name == "utc" else available_timezones():  # listing them is slow
        if known.lower() == name:
            return ZoneInfo(known)
    raise wrong("GINCLUB_TIME_ZONE", "a time zone, such as Europe/Moscow")


GINCLUB_DATA = Path(env("GINCLUB_DATA") or user_data_path("ginclub")).expanduser().absolute()
GINCLUB_DOMAIN = address.domain()
GINCLUB_URL = address.public_url(GINCLUB_DOMAIN)
GINCLUB_ACME_URL = (
    url_of("GINCLUB_ACME_URL", "https", "http", example=address.LETS_ENCRYPT)
    or address.LETS_ENCRYPT
)
GINCLUB_ACME_CA = checked(
    "GINCLUB_ACME_CA", "a file that can be read", lambda file: os.access(file, os.R_OK)
)
GINCLUB_NAME = " ".join(env("GINCLUB_NAME").split())
GINCLUB_TIME_ZONE = _time_zone()
GINCLUB_SIGNUP = one_of("GINCLUB_SIGNUP", "open", "invitation", "closed")
GINCLUB_DAILY_SECONDS = between("GINCLUB_DAILY_SECONDS", 2)
GINCLUB_LIVE_SECONDS = between("GINCLUB_LIVE_SECONDS", 2)
GINCLUB_COMPLAINT_SECONDS = between("GINCLUB_COMPLAINT_SECONDS", 1)
GINCLUB_RATE_LIMITS = one_of("GINCLUB_RATE_LIMITS", "on", "off") == "on"
