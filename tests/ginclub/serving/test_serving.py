"""The real server's own part: bodies, event streams, health and stopping."""

import re
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
import requests

from ginclub.serving.threads import THREADS
from ginclub.state.presence import MOST_OPEN
from ginclub.web.handling import Pool
from tests.faults.troubles import SETTINGS, unread_request
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually

H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}


def watch(club, member, place):
    cookies = {"sessionid": member.session} if member else {}
    return requests.get(
        f"{club.url}/events/?watch={place}", cookies=cookies, stream=True, timeout=30
    )


def news(stream):
    return (line for line in stream.iter_lines(chunk_size=None) if line.startswith(b"data: "))


def test_a_stream_says_only_that_its_table_has_changed_and_only_to_its_players(club):
    *callers, stranger = club.members("north", "south", "east")
    match_id = sit_down(*callers)["id"]
    place = f"table:{match_id}"
    refused = [(None, place), (stranger, place), (stranger, "table:%00"), (stranger, "nothing:x")]
    assert [watch(club, *asker).status_code for asker in refused] == [403, 404, 404, 404]

    with ExitStack() as stack:
        among_others = f"table:stale&watch={place}"
        streams = [
            stack.enter_context(watch(club, callers[0], among_others)) for _ in range(MOST_OPEN)
        ]
        lines = news(streams[0])
        assert next(lines).decode() == f"data: {place} version 1 seats 0"
        take_turn(callers, match_id)
        assert next(lines).decode() == f"data: {place} version 2 seats 0"

        one_too_many = watch(club, callers[0], place)
        assert (one_too_many.status_code, str(MOST_OPEN) in one_too_many.text) == (429, True)
        streams.pop().close()
        assert eventually(lambda: stack.enter_context(watch(club, callers[0], place)).ok)

        club.process.terminate()
        assert club.process.wait(timeout=30) == 0
        assert list(lines) == []


@pytest.mark.once
def test_no_slow_client_holds_a_thread_that_takes_moves(new_club):
    club = new_club(**SETTINGS)
    [north] = club.members("north")
    path = "/api/v1/invitations/"
    with ExitStack() as stack:
        for _ in range(THREADS[Pool.PLAY] + 2):
            unfinished = stack.enter_context(socket.create_connection(("127.0.0.1", club.port)))
            head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
            unfinished.sendall(head.encode() + b"{")
            stack.enter_context(unread_request(club, "/large.png")).recv(1)
        for _ in range(THREADS[Pool.LONG]):
            stack.enter_context(unread_request(club, "/endless.png")).recv(1)
        in_chunks = north.http.post(club.url + path, iter([b'{"pace": ', b'"live"}']), timeout=20)
        assert in_chunks.json()["pace"] == "live"
        to_50 = {"rules": {"target": 50}}
        as_java = north.http.post(club.url + path, json=to_50, headers=H2C, timeout=20)
        assert as_java.json()["rules"]["target"] == 50
    assert "Unsupported upgrade" not in club.log.read_text()
    eventually(lambda: club.log.read_text().count("Let go") == THREADS[Pool.LONG])
    assert requests.get(f"{club.url}/large.png", timeout=30).content == bytes(16 * 2**20)

    assert requests.post(f"{club.url}/upload/", bytes(2**22), timeout=30).text == str(2**22)
    assert requests.post(f"{club.url}/upload/", bytes(2**22 + 1), timeout=30).status_code == 413
    # Refused on its word, with none of it sent.
    connection = HTTPConnection("127.0.0.1", club.port, timeout=20)
    connection.request("POST", path, headers={"Content-Length": str(10**10)})
    answer = connection.getresponse()
    assert (answer.status, b"256 KiB" in answer.read()) == (413, True)

    greeting = club.log.read_text()
    assert club.url in greeting
    assert "adduser NAME EMAIL --admin" in greeting
    assert requests.get(re.search(r"its owner, open (\S+)", greeting)[1], timeout=30).ok
    second = club.command("serve", "--port", club.port)
    assert (second.returncode, "or choose another --port" in second.stderr) == (1, True)
