import ast
import tempfile
import time
from unittest import mock

import pytest
from kombu import Connection
from kombu.common import ignore_errors

from ginclub import celery
from ginclub.celery import MOST_WAITING, QUEUES, app
from ginclub.sweeps import SWEEPS, wake
from tests.harness.club import ROOT
from tests.harness.programs import Redis

TICK = "games.tasks.tick"


@pytest.fixture(autouse=True)
def _every_sweep():
    app.loader.import_default_modules()


def test_a_worker_has_more_threads_than_there_are_sweeps_and_takes_all_their_queues():
    assert app.conf.worker_concurrency > len(SWEEPS) > 10
    assert {entry["options"]["queue"] for entry in app.conf.beat_schedule.values()} == set(QUEUES)


def test_every_name_of_a_task_in_the_source_is_a_sweeps():
    packages = ("ginclub", "games", "lobby", "moderation")
    texts = {
        node.value
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("wake")
        for node in call.args
        if isinstance(node, ast.Constant)
    }
    assert texts
    assert texts <= SWEEPS.keys()
    with pytest.raises(LookupError, match="tock is not a sweep"):
        wake("games.tasks.tock")


def test_beat_keeps_each_period_and_soon_tries_again_what_it_could_not_send(monkeypatch):
    now, sent, away = 0, [], range(598, 603)

    def publish(name):
        if now not in away:
            sent.append((name, now))
        return now not in away

    monkeypatch.setattr(celery, "time", mock.Mock(time, monotonic=lambda: now))
    monkeypatch.setattr(celery, "publish", publish)
    scheduler = celery.Scheduler(app)
    while now <= 1300:
        now += scheduler.tick()
    assert [at for name, at in sent if name == TICK] == [n for n in range(1, 1301) if n not in away]
    assert [at for name, at in sent if name == "ginclub.tasks.tidy_up"] == [603, 1203]


def test_ticks_do_not_pile_up_while_the_workers_are_away(monkeypatch):
    with Redis() as redis, Connection(redis.url) as broker:
        monkeypatch.setattr(app, "producer_or_acquire", lambda given=None: broker.Producer())
        sent = [celery.publish(TICK) for _ in range(MOST_WAITING + 20)]
        assert broker.default_channel.queue_declare("clock").message_count == MOST_WAITING
    assert sent == [True] * MOST_WAITING + [False] * 20


def test_a_worker_outlives_a_redis_that_dies_while_it_holds_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # Kombu dumps what it cannot put back
    with Redis() as redis:
        broker = Connection(redis.url, transport_options=app.conf.broker_transport_options)
        # A failure to close the second channel leaves the first open.
        queues = broker.SimpleQueue("clock"), broker.SimpleQueue("chores", channel=broker.channel())
        for queue in queues:
            queue.put("tick")
            assert queue.get(timeout=20).payload == "tick"
        with pytest.raises(queue.Empty):
            queue.get(timeout=0.01)  # leaves them waiting on Redis
    # As Celery's consumer does. Any error but the connection's own ends the worker.
    broker.collect()
    ignore_errors(broker, broker.close)
    assert queues[0].channel.closed
    queues[1].channel.close()
