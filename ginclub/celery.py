"""The Celery app. The database holds all pending work, and the broker only says "look now"."""

import logging
import sys
import time
from typing import Any

import django
from celery import Celery, beat, signals
from celery.app import amqp
from django.apps import apps
from django.conf import settings
from django.db import close_old_connections
from kombu import Connection, Queue

from ginclub.cli import load_settings

load_settings()

logger = logging.getLogger(__name__)

QUEUES = ("clock", "notices", "club_players", "chores")
MOST_WAITING = 100  # messages in a queue

_unsent: set[str] = set()  # so that an absent broker is logged once, and not each second


class EagerConnection(Connection):
    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        """Kombu's pauses grow to half a minute, which the clock would stand still for."""
        kwargs.setdefault("interval_max", 1)
        return super().ensure_connection(*args, **kwargs)


class Messaging(amqp.AMQP):
    Connection = EagerConnection


# Celery's own Django support would put the current folder on the import path, where a stray
# `games` could shadow ours, and reconnect around every tick. The two functions below replace it.
app = Celery("ginclub", amqp=Messaging, fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue="chores",
    task_ignore_result=True,
    task_publish_retry=False,
    # More threads than there are sweeps, and each sweep takes only one: the clock never waits.
    # A thread is started only when all the others are busy.
    worker_pool="threads",
    worker_concurrency=64,
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_scheduler="ginclub.celery:Scheduler",
    broker_connection_max_retries=None,
    broker_transport_options={
        "socket_timeout": 3,
        "socket_connect_timeout": 3,
        "max_retries": 0,
        # A lost tick needs no putting back, and Kombu's attempt at it can kill the worker.
        "ack_emulation": False,
    },
)


def broker_error() -> Exception | None:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:
        return error
    return None


def is_untrusted(error: Exception | None) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in str(error)  # OpenSSL's code, in Kombu's error


def require_a_trusted_broker() -> None:
    """A broker that is away may come back, but a certificate does not mend itself."""
    if settings.CELERY_BROKER_URL.startswith("rediss:") and is_untrusted(broker_error()):
        sys.exit(
            "The certificate of the Redis in CELERY_BROKER_URL cannot be verified. Add "
            "?ssl_ca_certs=FILE to trust its issuer, or ?ssl_cert_reqs=none to check nothing."
        )


def publish(name: str) -> bool:
    """Ask for a run of a sweep. Gives False if the broker is away, or the workers are."""
    queue = app.conf.beat_schedule[name]["options"]["queue"]
    try:
        with app.producer_or_acquire() as producer:
            # Redis keeps even an expired message until a worker has read it, and workers that
            # came back to hours of them would be long in reaching the present.
            if producer.channel.queue_declare(queue).message_count >= MOST_WAITING:
                return False
            app.send_task(name, queue=queue, producer=producer)
    except Exception as error:
        if name not in _unsent:
            logger.warning("Could not start %s: %s", name, type(error).__name__)
        _unsent.add(name)
        return False
    _unsent.discard(name)
    return True


class Scheduler(beat.Scheduler):
    """Goes by elapsed time, where Celery's own waits for a clock that was set back to catch up.

    It keeps no file: no sweep needs to know when it last ran.
    """

    def setup_schedule(self) -> None:
        entries = self.app.conf.beat_schedule
        self.periods: dict[str, float] = {name: entries[name]["schedule"] for name in entries}
        now = time.monotonic()
        self.due = {name: now + period for name, period in self.periods.items()}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Starts what is due, and gives the seconds to sleep."""
        now = time.monotonic()
        for name, period in self.periods.items():
            if self.due[name] <= now:
                self.due[name] = now + (period if publish(name) else 1)
        return max(min(self.due.values()) - time.monotonic(), 0)


def installed_apps() -> list[str]:
    if not apps.ready:
        django.setup()
    return [config.name for config in apps.get_app_configs()]


app.autodiscover_tasks(installed_apps)


@signals.celeryd_init.connect
def start_worker(**kwargs: Any) -> None:
    if settings.GINCLUB_EMBEDDED:
        sys.exit("CELERY_BROKER_URL must be set. Without it, `ginclub serve` runs the workers.")
    sys.setswitchinterval(0.001)  # or a sweep that computes holds each query of the clock for 5 ms
    require_a_trusted_broker()


@signals.beat_init.connect
def start_beat(**kwargs: Any) -> None:
    require_a_trusted_broker()


@signals.task_postrun.connect
def release_connection(**kwargs: Any) -> None:
    close_old_connections()
