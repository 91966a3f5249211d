"""Sweeps: tasks that beat starts over and over, to do whatever the database says is due."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from ginclub.celery import app, publish
from ginclub.db.trouble import is_outage
from ginclub.registry import Registry

logger = logging.getLogger(__name__)

# Sent with `what` and `for_admins`, for a sweep that fails and each row that one skips.
row_failed = Signal()

SWEEPS: Registry[Callable[[], None]] = Registry()

_publisher = ThreadPoolExecutor(1, thread_name_prefix="wake")
_waking: set[str] = set()
_at_work: dict[str, int] = {}  # the thread of each sweep that this process is running


def sweep(*, every: float, queue: str) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Have beat run a function every so many seconds. The function itself is returned.

    One process runs it once at a time, however slow it is. A call that comes meanwhile makes
    it run once more, so that no wake-up is lost.
    """

    def register(function: Callable[[], None]) -> Callable[[], None]:
        name = f"{function.__module__}.{function.__name__}"
        SWEEPS.add(name, function)
        running, wanted = threading.Lock(), threading.Event()

        @app.task(name=name, lazy=False)
        def run() -> None:
            wanted.set()
            while wanted.is_set() and running.acquire(blocking=False):
                try:
                    wanted.clear()
                    _at_work[name] = threading.get_ident()
                    function()
                except Exception as error:
                    if is_outage(error):
                        logger.error("%s cannot use the database: %s", name, error)
                    else:
                        _report(f"sweep {name}", error, for_admins=False)
                finally:
                    del _at_work[name]
                    running.release()

        entry = {"task": name, "schedule": every, "options": {"queue": queue}}
        app.conf.beat_schedule[name] = entry
        return function

    return register


def another_is_at_work() -> bool:
    return bool(set(_at_work.values()) - {threading.get_ident()})


def wake(name: str) -> None:
    """Run a sweep as soon as this transaction commits. If that fails, beat will."""
    import_module(name.rpartition(".")[0])  # a command has not loaded the tasks
    if name not in SWEEPS:
        raise LookupError(f"{name} is not a sweep")

    def send() -> None:
        _waking.discard(name)
        publish(name)

    def enqueue() -> None:
        if name not in _waking:
            _waking.add(name)
            _publisher.submit(send)  # in a thread, so that a silent broker delays no move

    transaction.on_commit(enqueue, robust=True)


class Quarantine:
    """Lets a sweep go past a row that raises, tell the operator, and leave it alone a while."""

    REST = 30

    def __init__(self, what: str, *, for_admins: bool = False) -> None:
        """`for_admins` counts a failure on the status page: only if it can betray no complaint."""
        self.what = what
        self.for_admins = for_admins
        self._since: dict[object, float] = {}

    def ids(self) -> list[Any]:
        """The rows to leave out for now."""
        now = time.time()
        self._since = {id_: at for id_, at in self._since.items() if 0 <= now - at < self.REST}
        return list(self._since)

    @contextmanager
    def skip_on_error(self, id_: object) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if is_outage(error):
                raise  # the database's fault, not the row's
            self._since[id_] = time.time()
            _report(f"{self.what} {id_}", error, for_admins=self.for_admins)


def _report(what: str, error: Exception, *, for_admins: bool) -> None:
    # The error's own text is left out: it may quote a card or a player's words.
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("Went past %s: %s\n%s", what, type(error).__name__, frames)
    row_failed.send_robust(None, what=what, for_admins=for_admins)
