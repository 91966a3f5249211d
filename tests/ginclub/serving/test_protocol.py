"""The limits on a connection, with uvicorn in this process and their times cut short.

Each holds on plain HTTP and under TLS.
"""

import socket
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime
from http.client import HTTPResponse

import pytest
import uvicorn
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ginclub.serving import protocol
from tests.harness.programs import eventually

GET = b"GET / HTTP/1.1\r\nHost: club\r\n"
POST = b"POST / HTTP/1.1\r\nHost: club\r\n"


async def application(scope, receive, send):
    body, message = bytes(32 * 2**20 if scope["path"] == "/large" else 0), {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        body += message.get("body", b"")
    headers = [(b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def certify(path):
    key, name = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=club")
    dates = datetime(2000, 1, 1, tzinfo=UTC), datetime(2999, 1, 1, tzinfo=UTC)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(secret + certificate.public_bytes(Encoding.PEM))
    return path


@pytest.fixture(scope="module", params=["http", "https"])
def server(request, tmp_path_factory):
    pem = certify(tmp_path_factory.mktemp("tls") / "pem") if request.param == "https" else None
    options = {"lifespan": "off", "log_config": None, "ssl_certfile": pem, "ws": "none"}
    options["timeout_graceful_shutdown"] = 1
    server = uvicorn.Server(
        uvicorn.Config(application, port=0, http=protocol.BoundedHttp, **options)
    )
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    eventually(lambda: server.started)
    yield server
    server.should_exit = True
    thread.join()


@pytest.fixture
def client(server):
    connection = socket.create_connection(server.servers[0].sockets[0].getsockname(), 20)
    if pem := server.config.ssl_certfile:
        trusting = ssl.create_default_context(cafile=pem)
        connection = trusting.wrap_socket(connection, server_hostname="club")
    with connection:
        yield connection


def answer_to(client, request):
    with suppress(ConnectionError, ssl.SSLError):  # a refusal need not wait for the rest
        client.sendall(request)
    answer = HTTPResponse(client)
    answer.begin()
    return answer


def status_of(client, request):
    answer = answer_to(client, request)
    answer.read()
    return answer.status


def head_of(size):
    return (GET + b"X: ").ljust(size - 4, b"x") + b"\r\n\r\n"


def test_each_request_may_have_a_head_up_to_the_limit_and_a_larger_body(client):
    post = POST + b"Content-Length: 200000\r\n\r\n" + bytes(200_000)
    for request in (head_of(protocol.LARGEST_HEAD), post, head_of(protocol.LARGEST_HEAD)):
        assert status_of(client, request) == 200
    assert status_of(client, head_of(protocol.LARGEST_HEAD + 1)) == 431


@pytest.mark.parametrize(
    "start",
    [b"GET /", GET + b"X: ", POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\nX: "],
    ids=["address", "header", "trailer"],
)
def test_what_never_ends_is_refused_early(client, start):
    assert status_of(client, start + b"x" * 3 * protocol.LARGEST_HEAD) == 431


@pytest.mark.parametrize(
    "rest",
    [b"Content-Length: 2\r\n\r\n50", b"Transfer-Encoding: chunked\r\n\r\n2\r\n50\r\n0\r\n\r\n"],
)
def test_a_request_that_offers_http2_keeps_its_body_and_its_connection(client, rest):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
    for _ in range(2):
        assert answer_to(client, POST + offer + rest).read() == b"50"


def test_a_large_answer_arrives_whole(client):
    assert len(answer_to(client, GET.replace(b"/", b"/large", 1) + b"\r\n").read()) == 32 * 2**20


def test_a_body_that_never_ends_is_cut_off(client, monkeypatch):
    monkeypatch.setattr(protocol, "SLOWEST_BODY", 0.1)
    with pytest.raises(ConnectionError):
        answer_to(client, POST + b"Content-Length: 2\r\n\r\n5")


@pytest.mark.parametrize("rest", [GET, b"G"])
def test_half_a_head_is_not_waited_for_on_a_connection_that_was_kept(client, monkeypatch, rest):
    assert status_of(client, GET + b"\r\n") == 200
    monkeypatch.setattr(protocol, "SLOWEST_HEAD", 0.1)
    assert status_of(client, rest) == 408
    assert client.recv(1) == b""


def test_a_connection_that_says_nothing_is_closed(server, monkeypatch, request):
    monkeypatch.setattr(protocol, "SLOWEST_HEAD", 0.1)
    assert status_of(request.getfixturevalue("client"), b"") == 408


def test_a_reader_who_stops_is_dropped(server, client, monkeypatch):
    monkeypatch.setattr(protocol, "LONGEST_STALL", 0.1)
    assert answer_to(client, GET.replace(b"/", b"/large", 1) + b"\r\n").status == 200
    eventually(lambda: not server.server_state.connections, within=10)
