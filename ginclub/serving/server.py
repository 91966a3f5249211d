"""Runs uvicorn, with the web's heartbeat and the watcher beside it."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext
from typing import Any

import uvicorn

from ginclub.serving import heartbeat
from ginclub.serving.application import Application
from ginclub.serving.protocol import BoundedHttp
from ginclub.web.handling import Pool

MOST_FILES = 65_536


def uvicorn_config(application: Callable[..., Any]) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        http=BoundedHttp,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",  # it warns of each bad request, and of each offer of HTTP/2
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )


class Server(uvicorn.Server):
    def __init__(
        self, application: Application, on_ready: Callable[[], None], tls: SSLContext | None
    ) -> None:
        self.application, self.on_ready = application, on_ready
        config = uvicorn_config(application)
        config.load()
        config.ssl = tls
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        assert sockets
        # The same after a restart, so that the club does not wait for the server that has gone.
        name = f"{socket.gethostname()} {sockets[0].getsockname()}"
        threads = self.application.threads.pools[Pool.PLAY].executor
        jobs = self.application.heartbeat.run(name, threads), self.application.watcher.run()
        self.background = [asyncio.create_task(job) for job in jobs]
        self.on_ready()

    async def main_loop(self) -> None:
        """uvicorn's own wakes ten times a second, only to look for a signal and set the date."""
        while not await self.on_tick(0):
            self.application.heartbeat.tick()
            await asyncio.sleep(heartbeat.PERIOD)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self.background:
            task.cancel()
        self.application.watcher.close()
        await super().shutdown(sockets)


def _allow_many_connections() -> None:
    """Each open page holds one, and the usual soft limit on open files is 1,024 or less."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # not on Windows

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def serve(
    listeners: list[socket.socket],
    application: Application,
    on_ready: Callable[[], None],
    tls: SSLContext | None = None,
) -> None:
    # A thread that computes would otherwise keep the GIL for 5 ms after each query of a move.
    sys.setswitchinterval(0.001)
    _allow_many_connections()
    server = Server(application, on_ready, tls)
    # uvicorn raises the signal again once it has stopped, into whatever handler it found.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    server.run(listeners)
    logging.shutdown()
    sys.stdout.flush()
    os._exit(0)  # waits for no worker thread, which a silent mail server could hold for long
