"""A real club that serves its own domain, with pebble for an authority."""

import socket

import pytest
import requests

from tests.harness.authority import DOMAIN, OnlineClub, Pebble
from tests.harness.club import Club
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually, free_port

pytestmark = pytest.mark.once


def test_a_club_gets_its_certificate_and_restarts_with_no_authority(tmp_path):
    with Pebble(tmp_path) as pebble, OnlineClub(tmp_path / "club", pebble) as club:
        north, south = club.members("north", "south")
        take_turn([north, south], sit_down(north, south)["id"])
        eventually(lambda: f"is open at {club.url}/" in club.log.read_text())
        assert "and so accepting data:text/plain,Do%20what%20thou%20wilt" in club.log.read_text()

        front = club.http.get(club.loopback, headers={"X-Forwarded-Proto": "http"})
        assert (front.status_code, front.history) == (200, [])  # loopback is no proxy here
        assert "max-age" in front.headers["Strict-Transport-Security"]
        elsewhere = {"headers": {"Host": "elsewhere.example.org"}, "allow_redirects": False}
        for path in ("/rules/?a=%D1%8F", "/%D1%8F%0D%0A/", "/.well-known/acme-challenge/none"):
            moved = requests.get(club.plain + path, timeout=30, **elsewhere)
            assert (moved.status_code, moved.headers["Location"]) == (308, club.url + path)

        files = list((club.folder / "data" / "certificates").iterdir())
        assert {file.name for file in files} == {"account.key", f"{DOMAIN}.pem"}
        assert {file.stat().st_mode & 0o777 for file in files} == {0o600}

        serial = club.serial()
        pebble.stop()
        club.stop()
        club.start()
        assert club.serial() == serial
        assert f"The certificate for {DOMAIN} is good until" in club.command("doctor").stdout
        assert "ERROR" not in club.log.read_text()


def test_a_club_with_no_certificate_says_why_and_its_clock_stands(tmp_path):
    with Pebble(tmp_path) as pebble:
        pebble.http_port = free_port()  # so the authority knocks where nobody is
        club = OnlineClub(tmp_path / "club", pebble)
        club._answers = lambda: "The next try is at" in club.log.read_text()
        with club:
            plain = requests.get(club.plain, timeout=30)
            beats = club.shell("from ginclub.models import Server; print(Server.objects.count())")
            doctor = club.command("doctor").stdout
    sentence = f"The authority cannot reach port 80 of {DOMAIN}"
    [_terms, trouble] = club.log.read_text().splitlines()
    assert plain.status_code == 503
    assert all(sentence in text for text in (trouble, plain.text, doctor))
    assert beats.strip() == "0"


def test_a_taken_port_is_named_in_one_sentence(tmp_path):
    club = Club(tmp_path, GINCLUB_DOMAIN=DOMAIN, GINCLUB_ACME_URL="https://127.0.0.1:9/")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        done = club.command("serve", "--host", "127.0.0.1", "--port", 0, "--http-port", port)
    [line] = done.stderr.splitlines()
    assert (done.returncode, f"Port {port} is taken" in line) == (1, True)
    assert "--http-port" in line
    same = club.command("serve", "--host", "127.0.0.1", "--port", port, "--http-port", port)
    assert "must differ" in same.stderr
