"""The club's own settings."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from ginclub.settings import environment


def _public_url() -> str:
    url = environment.url("GINCLUB_URL", "https", "http", example="https://gin.example.org")
    parts = urlsplit(url)
    if url and (not parts.hostname or parts.path.strip("/") or parts.query or parts.username):
        raise environment.wrong("GINCLUB_URL", "a host with no path, like https://gin.example.org")
    return url.rstrip("/").lower()


GINCLUB_DATA = (
    Path(environment.text("GINCLUB_DATA") or user_data_path("ginclub")).expanduser().absolute()
)
GINCLUB_URL = _public_url()
GINCLUB_NAME = " ".join(environment.text("GINCLUB_NAME").split())
GINCLUB_SIGNUP = environment.choice("GINCLUB_SIGNUP", "open", "invitation", "closed")
GINCLUB_DAILY_SECONDS = environment.number("GINCLUB_DAILY_SECONDS", 86400, least=2)
GINCLUB_LIVE_SECONDS = environment.number("GINCLUB_LIVE_SECONDS", 30, least=2)
GINCLUB_COMPLAINT_SECONDS = environment.number("GINCLUB_COMPLAINT_SECONDS", 14400, least=1)
GINCLUB_RATE_LIMITS = environment.choice("GINCLUB_RATE_LIMITS", "on", "off") == "on"
