import asyncio
from unittest import mock

import pytest

from ginclub.serving import streams
from ginclub.serving.watcher import Stream


@pytest.mark.parametrize(("query", "pings"), [(b"watch=a:1&brisk=1", True), (b"watch=a:1", False)])
def test_a_quiet_stream_is_pinged_briskly_only_if_it_asks(monkeypatch, query, pings):
    monkeypatch.setattr(streams, "BRISK_PING", 0.001)
    watcher, send = mock.AsyncMock(closing=False, add=mock.Mock()), mock.AsyncMock()
    watcher.visits.run.return_value = Stream(1, ["a:1"], [])

    async def leave_soon():
        for _ in range(10):
            await asyncio.sleep(0.002)
        return {"type": "http.disconnect"}

    scope = {"headers": [], "query_string": query}
    asyncio.run(streams.stream_pages(watcher, scope, leave_soon, send))
    bodies = [call.args[0].get("body") for call in send.call_args_list]
    assert (bodies.count(b"data:\n\n") > 1) == pings
