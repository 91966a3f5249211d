"""The limits on a connection, with uvicorn in this process and their times cut short."""

import socket
import threading
from contextlib import suppress

import pytest
import uvicorn

from ginclub.serving import protocol
from tests.harness.programs import eventually

GET = b"GET / HTTP/1.1\r\nHost: club\r\n"


async def application(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    body = bytes(32 * 2**20 if scope["path"] == "/large" else 0)
    headers = [(b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@pytest.fixture(scope="module")
def server():
    config = uvicorn.Config(
        application, port=0, http=protocol.BoundedHttp, lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    eventually(lambda: server.started)
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture
def client(server):
    with socket.create_connection(server.servers[0].sockets[0].getsockname(), 20) as connection:
        yield connection


def status_of(client, request):
    with suppress(ConnectionError):  # a refusal need not wait for the rest
        client.sendall(request)
    return int(client.recv(4096).split()[1])


def head_of(size):
    return (GET + b"X: ").ljust(size - 4, b"x") + b"\r\n\r\n"


def test_each_request_may_have_a_head_up_to_the_limit_and_a_larger_body(client):
    post = b"POST / HTTP/1.1\r\nContent-Length: 200000\r\n\r\n" + bytes(200_000)
    for request in (head_of(protocol.LARGEST_HEAD), post, head_of(protocol.LARGEST_HEAD)):
        assert status_of(client, request) == 200
    assert status_of(client, head_of(protocol.LARGEST_HEAD + 1)) == 431


@pytest.mark.parametrize(
    "start",
    [b"GET /", GET + b"X: ", b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: "],
    ids=["address", "header", "trailer"],
)
def test_what_never_ends_is_refused_early(client, start):
    assert status_of(client, start + b"x" * 3 * protocol.LARGEST_HEAD) == 431


@pytest.mark.parametrize("rest", [GET, b"\r\n"])
def test_half_a_head_is_not_waited_for_on_a_connection_that_was_kept(client, monkeypatch, rest):
    assert status_of(client, GET + b"\r\n") == 200
    monkeypatch.setattr(protocol, "SLOWEST_HEAD", 0.1)
    assert status_of(client, rest) == 408
    assert client.recv(1) == b""


def test_a_connection_that_says_nothing_is_closed(monkeypatch, request):
    monkeypatch.setattr(protocol, "SLOWEST_HEAD", 0.1)
    assert status_of(request.getfixturevalue("client"), b"") == 408


def test_a_reader_who_stops_is_dropped(server, client, monkeypatch):
    monkeypatch.setattr(protocol, "LONGEST_STALL", 0.1)
    assert status_of(client, b"GET /large HTTP/1.1\r\n\r\n") == 200
    eventually(lambda: not server.server_state.connections, within=10)
