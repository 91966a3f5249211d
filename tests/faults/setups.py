"""The two set-ups, and what can befall each."""

from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from tests.faults.troubles import SETTINGS, frozen, held, killed, set_back, silent
from tests.harness.club import Celery, Club
from tests.harness.programs import Postgres, Redis, Smtp, new_database

LIMIT = 10  # a turn's seconds, at either pace
NO_OUTAGE = ("silent mail", "clock set back")


@dataclass
class Setup:
    club: Club
    smtp: Smtp
    troubles: dict  # by name


def _club(folder, smtp, **settings):
    limits = {"GINCLUB_LIVE_SECONDS": LIMIT, "GINCLUB_DAILY_SECONDS": LIMIT}
    settings |= SETTINGS | limits | {"GINCLUB_RATE_LIMITS": "off"}
    return Club(folder, EMAIL_URL=smtp.url, **settings)


def _setup(club, smtp, **processes):
    troubles = {
        "held threads": partial(held, club),
        "silent mail": partial(silent, smtp),
        "clock set back": partial(set_back, club),
    }
    for name, process in {"server": club, **processes}.items():
        troubles[f"killed {name}"] = partial(killed, process)
        troubles[f"frozen {name}"] = partial(frozen, process)
    return Setup(club, smtp, troubles)


@contextmanager
def one_machine(folder):
    with Smtp() as smtp, _club(folder, smtp) as club:
        yield _setup(club, smtp)


@contextmanager
def many_machines(folder):
    with Smtp() as smtp, Postgres(durable=True) as postgres, Redis() as redis:
        urls = {"DATABASE_URL": new_database(postgres.url), "CELERY_BROKER_URL": redis.url}
        with (
            _club(folder, smtp, **urls) as club,
            Celery(club, "worker") as worker,
            Celery(club, "beat") as beat,
        ):
            setup = _setup(club, smtp, worker=worker, beat=beat, redis=redis)
            setup.troubles["killed postgresql"] = partial(killed, postgres)
            yield setup
