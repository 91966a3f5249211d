import ast
import time
from unittest import mock

import pytest
from kombu import Connection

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
