"""The database, the cache and the broker."""

from typing import Any

import environ

from ginclub.settings import environment
from ginclub.settings.club import GINCLUB_DATA


def _database() -> dict[str, Any]:
    example = "postgres://ginclub:password@127.0.0.1/ginclub"
    url = environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite", example=example)
    database: dict[str, Any] = {"NAME": GINCLUB_DATA / "club.sqlite3"}
    if url:
        database = environ.Env.db_url_config(url)
    if "postgresql" in database.get("ENGINE", ""):
        if not database["NAME"]:
            raise environment.wrong("DATABASE_URL", f"a URL that names a database, like {example}")
        pool = {"min_size": 2, "max_size": 16, "timeout": 5}
        database["OPTIONS"] = {"connect_timeout": 5, "pool": pool} | database.get("OPTIONS", {})
        return database | {"CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "ginclub.sqlite",
        "NAME": database["NAME"],
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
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

CELERY_BROKER_URL = (
    environment.url(
        "CELERY_BROKER_URL", "redis", "rediss", "redis+socket", "memory", example="redis://host/0"
    )
    or "memory://localhost/"
)
GINCLUB_EMBEDDED = CELERY_BROKER_URL.startswith("memory:")
