"""The two set-ups, and the parts of each that can fail."""

import socket
from contextlib import contextmanager
from dataclasses import dataclass

from tests.harness.club import Celery, Club
from tests.harness.programs import Postgres, Redis, Smtp, new_database

LIVE_SECONDS = 10


class Silence:
    """Stopping it leaves a mail server that takes connections and never says a word."""

    def __init__(self, smtp):
        self.smtp = smtp

    def stop(self):
        self.smtp.stop()
        self.listener = socket.create_server(("127.0.0.1", self.smtp.port))

    def start(self):
        self.listener.close()
        self.smtp.start()


@dataclass
class Setup:
    club: Club
    smtp: Smtp
    parts: dict  # by name; `stop` is `kill -9`, or as near to it as the part allows


def _club(folder, smtp, **settings):
    shared = {"GINCLUB_LIVE_SECONDS": LIVE_SECONDS, "GINCLUB_RATE_LIMITS": "off"}
    return Club(folder, EMAIL_URL=smtp.url, **shared, **settings)


@contextmanager
def one_machine(folder):
    with Smtp() as smtp, _club(folder, smtp) as club:
        yield Setup(club, smtp, {"server": club, "mail": Silence(smtp)})


@contextmanager
def many_machines(folder):
    with Smtp() as smtp, Postgres(durable=True) as postgres, Redis() as redis:
        urls = {"DATABASE_URL": new_database(postgres.url), "CELERY_BROKER_URL": redis.url}
        with (
            _club(folder, smtp, **urls) as club,
            Celery(club, "worker") as worker,
            Celery(club, "beat") as beat,
        ):
            ours = {"server": club, "worker": worker, "beat": beat}
            theirs = {"redis": redis, "postgresql": postgres, "mail": Silence(smtp)}
            yield Setup(club, smtp, ours | theirs)
