"""What can befall a club. Each is a context manager, inside which the trouble lasts."""

import signal
import socket
import time
from contextlib import ExitStack, contextmanager

from ginclub.serving.threads import THREADS
from ginclub.web.handling import Pool
from tests.harness.programs import eventually

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings"}  # which holds and steps need
STEP = 3600


@contextmanager
def killed(program):
    program.stop()
    yield
    program.start()


@contextmanager
def frozen(program):
    program.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        program.process.send_signal(signal.SIGCONT)


@contextmanager
def silent(smtp):
    """The mail server takes connections, and never says a word."""
    with killed(smtp), socket.create_server(("127.0.0.1", smtp.port)):
        yield


def unread_request(club, path):
    """A connection that asks for a path, and reads nothing."""
    connection = socket.create_connection(("127.0.0.1", club.port), timeout=60)
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return connection


@contextmanager
def held(club, path="/hold/", threads=THREADS[Pool.PLAY]):
    """Every thread that takes moves is busy."""

    def holding():
        return club.log.read_bytes().count(b"Holding")

    flag, before = club.folder / "hold", holding()
    with ExitStack() as stack:
        flag.touch()
        stack.callback(flag.unlink)
        for _ in range(threads):
            stack.enter_context(unread_request(club, path))
        eventually(lambda: holding() == before + threads, within=90, what="the threads to be held")
        yield


@contextmanager
def set_back(club):
    """The clock of the club's own processes. The machine's is left alone."""
    _set_clock(club, ahead=-STEP)
    yield
    _set_clock(club, ahead=0)


def _set_clock(club, *, ahead):
    """A second from now, so that all the processes step together, as on one machine."""
    draft = club.folder / "clock.new"
    draft.write_text(f"{ahead} {time.monotonic() + 1}")
    draft.replace(club.folder / "clock")
    time.sleep(1.2)
