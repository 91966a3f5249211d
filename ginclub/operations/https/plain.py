"""Port 80, which answers the authority's challenges and sends everybody else on to https."""

import asyncio
import socket
import threading
from typing import Any
from urllib.parse import quote

import uvicorn
from django.conf import settings

from ginclub.operations.https.keeper import Keeper
from ginclub.serving.server import uvicorn_config


class PlainServer(uvicorn.Server):
    def __init__(self, keeper: Keeper) -> None:
        self.keeper = keeper
        super().__init__(uvicorn_config(self._answer))

    def start(self, listeners: list[socket.socket]) -> None:
        for listener in listeners:
            listener.listen()  # now, since the authority may call before the thread is up
        threading.Thread(target=self.run, args=[listeners], name="http", daemon=True).start()

    async def main_loop(self) -> None:
        """It ends with the process, so it need not wake to look for a signal."""
        await asyncio.Event().wait()

    async def _answer(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {"content-type": "text/plain; charset=utf-8", "connection": "close"}
        if proof := self.keeper.authority.proofs.get(scope["path"]):
            status, text = 200, proof
        elif self.keeper.is_valid():
            status, text = 308, ""
            path = "/" + quote(scope["path"]).removeprefix("/")
            query = scope["query_string"].decode("latin-1")
            headers["location"] = settings.GINCLUB_URL + path + (query and f"?{query}")
        else:  # a browser would only say that https is broken, and not why
            status, text = 503, self.keeper.status.trouble or "Waiting for a certificate."
        pairs = [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status, "headers": pairs})
        await send({"type": "http.response.body", "body": text.encode()})
