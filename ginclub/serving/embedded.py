"""A real Celery worker and beat as threads of the server, for a club on one machine."""

import threading

from celery.beat import Service

from ginclub.celery import app


def start_workers() -> None:
    """They are never stopped: every sweep may be cut off at any point and lose nothing."""
    app.conf.broker_transport = "ginclub.serving.broker:Transport"
    app.set_default()
    ready = threading.Event()
    worker = app.WorkController(
        hostname="embedded@ginclub",
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
        ready_callback=lambda consumer: ready.set(),
    )
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    if not ready.wait(30):
        raise RuntimeError("The embedded Celery worker did not start.")
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)  # its default writes to the folder
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
