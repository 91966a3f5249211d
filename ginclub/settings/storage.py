"""The database, the cache and the broker."""

import os
import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ginclub.settings.club import GINCLUB_DATA
from ginclub.settings.environment import env, url_of, wrong


def _database() -> dict[str, Any]:
    example = "postgres://ginclub:password@127.0.0.1/ginclub"
    url = url_of("DATABASE_URL", "postgres", "postgresql", "sqlite", example=example)
    database: dict[str, Any] = {"NAME": GINCLUB_DATA / "club.sqlite3"}
    if url:
        database = env.db_url_config(url)
    if database.get("NAME") in (None, "", ":memory:"):
        raise wrong("DATABASE_URL", f"a URL that names a database, like {example}")
    if "postgresql" in database.get("ENGINE", ""):
        # The pool's pauses double for as long as it tries, so it gives up soon and begins anew.
        pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 2}
        database["OPTIONS"] = {"connect_timeout": 5, "pool": pool} | database.get("OPTIONS", {})
        # A cursor kept on the server would be lost behind a pooler such as PgBouncer.
        return database | {"CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
    return {
        "ENGINE": "ginclub.db.sqlite",
        "NAME": database["NAME"],
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "PRAGMA journal_size_limit=16777216",  # a long backup lets the WAL grow
        },
    }


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# allauth counts its rate limits in the cache, so every process must see the same one.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "ginclub_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}


def _broker() -> str:
    schemes, example = ("redis", "rediss", "redis+socket", "memory"), "redis://127.0.0.1:6379/0"
    url = url_of("CELERY_BROKER_URL", *schemes, example=example)
    parts = urlsplit(url)
    if parts.scheme in ("redis", "rediss") and not re.fullmatch(r"/?\d*", parts.path):
        raise wrong("CELERY_BROKER_URL", f"a URL such as {example}")
    if parts.scheme == "rediss" and "ssl_cert_reqs" not in parse_qs(parts.query):
        # Kombu checks no certificate unless it is told to.
        url = parts._replace(query=f"{parts.query}&ssl_cert_reqs=required".lstrip("&")).geturl()
    url = url or "memory://localhost/"
    if "CELERY_BROKER_URL" in os.environ:
        os.environ["CELERY_BROKER_URL"] = url  # Celery prefers the variable to the setting
    return url


CELERY_BROKER_URL = _broker()
GINCLUB_EMBEDDED = CELERY_BROKER_URL.startswith("memory:")
