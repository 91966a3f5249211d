"""The settings that the owner may choose on a page. Read them as `config.NAME`.

A choice is stored under the name of its variable, and as that variable's text. The variable wins.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import Error, transaction

from ginclub.models import Key
from ginclub.settings.environment import env
from ginclub.settings.mail import smtp_options
from ginclub.state import keys

FRESH_FOR = 1.0  # seconds, and so the longest that another process goes by an old choice
WAYS_OF_MAIL = ("EMAIL_URL", "GINCLUB_MAIL_PROVIDER")

# For each variable, the setting that it makes and how its text is read.
_SETTINGS: dict[str, tuple[str, Any]] = {
    "GINCLUB_NAME": ("GINCLUB_NAME", str),
    "GINCLUB_LANGUAGE": ("LANGUAGE_CODE", str),
    "GINCLUB_TIME_ZONE": ("GINCLUB_TIME_ZONE", ZoneInfo),
    "GINCLUB_SIGNUP": ("GINCLUB_SIGNUP", str),
    "GINCLUB_MAIL_FROM": ("DEFAULT_FROM_EMAIL", str),
    "GINCLUB_MAILS_A_DAY": ("GINCLUB_MAILS_A_DAY", int),
    "GINCLUB_BACKUP_URL": ("GINCLUB_BACKUP_URL", str),
    "GINCLUB_BACKUP_KEY": ("GINCLUB_BACKUP_KEY", str),
    "GINCLUB_BACKUPS_KEPT": ("GINCLUB_BACKUPS_KEPT", int),
}


def is_fixed(variable: str) -> bool:
    """Either way of sending mail, once it is set, rules out the other."""
    return any(name in env for name in (WAYS_OF_MAIL if variable in WAYS_OF_MAIL else [variable]))


class Config:
    """Django's settings of the same names, under these choices."""

    GINCLUB_NAME: str
    LANGUAGE_CODE: str
    GINCLUB_LANGUAGE_IS_SET: bool
    GINCLUB_TIME_ZONE: ZoneInfo
    GINCLUB_SIGNUP: str
    GINCLUB_LOCAL_MAIL: bool
    GINCLUB_MAIL_PROVIDER: str
    GINCLUB_MAIL_HEADERS: bool
    GINCLUB_MAILS_A_DAY: int | None
    DEFAULT_FROM_EMAIL: str
    EMAIL_HOST: str
    EMAIL_PORT: int
    GINCLUB_BACKUP_URL: str
    GINCLUB_BACKUP_KEY: str
    GINCLUB_BACKUPS_KEPT: int

    def __init__(self, choices: Mapping[str, str]) -> None:
        self.choices = {name: text for name, text in choices.items() if not is_fixed(name)}
        self.mail_options: dict[str, Any] = {}  # for `get_connection`
        for variable, (setting, read) in _SETTINGS.items():
            if variable in self.choices:
                setattr(self, setting, read(self.choices[variable]))
        if "GINCLUB_LANGUAGE" in self.choices:
            self.GINCLUB_LANGUAGE_IS_SET = True
        if provider := self.choices.get("GINCLUB_MAIL_PROVIDER"):
            self._send_through(provider)
        elif url := self.choices.get("EMAIL_URL"):
            self._send_by_smtp(smtp_options(url))

    def __getattr__(self, name: str) -> Any:
        return getattr(settings, name)

    def _send_through(self, provider: str) -> None:
        self.GINCLUB_LOCAL_MAIL, self.GINCLUB_MAIL_PROVIDER = False, provider
        if provider == "mailersend" and not is_fixed("GINCLUB_MAIL_HEADERS"):
            self.GINCLUB_MAIL_HEADERS = False
        prefix = f"ANYMAIL_{provider.upper()}_"
        self.mail_options = {"backend": f"anymail.backends.{provider}.EmailBackend"} | {
            name.removeprefix(prefix).lower(): text
            for name, text in self.choices.items()
            if name.startswith(prefix)
        }

    def _send_by_smtp(self, smtp: dict[str, Any]) -> None:
        self.GINCLUB_LOCAL_MAIL = False
        self.EMAIL_HOST, self.EMAIL_PORT = smtp["host"], smtp["port"]
        self.mail_options = {"backend": "ginclub.notices.channels.mail.smtp.Backend"} | smtp


class _Latest:
    """Stands for the `Config` of the stored choices, which it reads at most once a second."""

    def __init__(self) -> None:
        self._config, self._stale_at = Config({}), 0.0

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # what inspects a module's objects must start no query
            raise AttributeError(name)
        if time.monotonic() >= self._stale_at:
            with suppress(Error):  # the page which says that the database is away needs a name too
                self._config = Config(stored_choices())
            self._stale_at = time.monotonic() + FRESH_FOR
        return getattr(self._config, name)

    def expire(self) -> None:
        self._stale_at = 0.0


config: Config = _Latest()  # type: ignore[assignment]


def stored_choices() -> dict[str, str]:
    choices: dict[str, str] = json.loads(keys.read("choices") or "{}")
    if choices.pop("GINCLUB_URL", "") and not settings.GINCLUB_URL:
        # A public club's backup, opened as a trial, must not mail its players or prune its bucket.
        for name in (*WAYS_OF_MAIL, "GINCLUB_BACKUP_URL"):
            choices.pop(name, None)
    return choices


def choose(changes: Mapping[str, str]) -> list[str]:
    """An empty text takes a choice back. Returns the variables that have changed."""
    with transaction.atomic():
        Key.objects.select_for_update().get_or_create(name="choices", defaults={"value": "{}"})
        old = stored_choices()
        new = old | {name: text for name, text in changes.items() if not is_fixed(name)}
        kept = {name: text for name, text in new.items() if text}
        keys.write("choices", json.dumps(kept | {"GINCLUB_URL": settings.GINCLUB_URL}))
    config.expire()
    return [name for name in new if old.get(name) != kept.get(name)]
