"""The Celery app. The database holds all pending work, and the broker only says "look now"."""

import sys
from typing import Any

import django
from celery import Celery, beat, signals
from django.apps import apps
from django.conf import settings
from django.db import close_old_connections
from kombu import Queue

from ginclub.cli import load_settings

load_settings()

QUEUES = ("clock", "notices", "club_players", "chores")

# Celery's own Django support would put the current folder on the import path, where a stray
# `games` could shadow ours, and reconnect around every tick. The two functions below replace it.
app = Celery("ginclub", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_queues=[Queue(name, routing_key=name) for name in QUEUES],
    task_default_queue="chores",
    task_ignore_result=True,
    task_publish_retry=False,
    # More threads than there are sweeps, and each sweep takes only one: the clock never waits.
    worker_pool="threads",
    worker_concurrency=16,
    worker_prefetch_multiplier=0,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    beat_scheduler="ginclub.celery:Scheduler",
    broker_connection_max_retries=None,
    broker_transport_options={"socket_timeout": 3, "socket_connect_timeout": 3},
)


class Scheduler(beat.Scheduler):
    """Keeps no file: no sweep needs to know when it last ran."""

    def adjust(self, n: float, drift: float = 0) -> float:
        return n  # Celery's wakes 10 ms early and spins until the time: 1% of a core


def installed_apps() -> list[str]:
    if not apps.ready:
        django.setup()
    return [config.name for config in apps.get_app_configs()]


app.autodiscover_tasks(installed_apps)


@signals.celeryd_init.connect
def require_a_broker(**kwargs: Any) -> None:
    if settings.GINCLUB_EMBEDDED:
        sys.exit("CELERY_BROKER_URL must be set. Without it, `ginclub serve` runs the workers.")


@signals.task_postrun.connect
def release_connection(**kwargs: Any) -> None:
    close_old_connections()
