"""Every variable that an operator may set, with its type and default."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


env = environ.Env(
    GINCLUB_URL=(str, ""),
    GINCLUB_DOMAIN=(str, ""),
    GINCLUB_ACME_URL=(str, ""),
    GINCLUB_ACME_CA=(str, ""),
    GINCLUB_NAME=(str, ""),
    GINCLUB_LANGUAGE=(str.lower, "en"),
    GINCLUB_TIME_ZONE=(str.lower, "utc"),
    GINCLUB_SIGNUP=(str.lower, "open"),
    GINCLUB_DAILY_SECONDS=(int, 86400),
    GINCLUB_LIVE_SECONDS=(int, 30),
    GINCLUB_COMPLAINT_SECONDS=(int, 14400),
    GINCLUB_DATA=(str, ""),
    DATABASE_URL=(str, ""),
    CELERY_BROKER_URL=(str, ""),
    GINCLUB_BACKUPS_KEPT=(int, 7),
    GINCLUB_BACKUP_URL=(str, ""),
    GINCLUB_BACKUP_KEY=(str, ""),
    GINCLUB_MAILS_A_DAY=(int, None),
    EMAIL_URL=(str, ""),
    GINCLUB_MAIL_PROVIDER=(str.lower, ""),
    GINCLUB_MAIL_FROM=(str, ""),
    GINCLUB_MAIL_HEADERS=(str.lower, ""),
    GINCLUB_PUSH_HOSTS=(_words, []),
    GINCLUB_PROXIES=(_words, []),
    GINCLUB_RATE_LIMITS=(str.lower, "on"),
    GINCLUB_METRICS_TOKEN=(str, ""),
)
# An empty variable counts as unset, and a $ is only a $, where django-environ would expand it.
env.ENVIRON = {
    n: text.strip().replace("$", r"\$") for n, text in os.environ.items() if text.strip()
}
env.escape_proxy = True


def wrong(name: str, expected: str) -> ImproperlyConfigured:
    # The value is left out, since a URL may hold a password.
    return ImproperlyConfigured(f"{name} must be {expected}.")


def checked(name: str, expected: str, is_right: Callable[[Any], object]) -> Any:
    """Stops the start with one line, unless the variable is unset or right."""
    with suppress(ValueError):
        if name not in env or is_right(env(name)):
            return env(name)
    raise wrong(name, expected)


def one_of(name: str, *choices: str) -> Any:
    return checked(name, "one of " + ", ".join(choices), choices.__contains__)


def between(name: str, least: int, most: int = 366 * 86400) -> Any:
    return checked(name, f"a whole number from {least} to {most}", lambda n: least <= n <= most)


def url_of(name: str, *schemes: str, example: str) -> str:
    def is_right(_: str) -> bool:
        return env.url(name).scheme in schemes and env.url(name).port != 0

    scheme, colon, rest = checked(name, f"a URL such as {example}", is_right).partition(":")
    return str(scheme.lower() + colon + rest)
