"""A real server with GINCLUB_URL set, as its proxy sees it."""

import re

import pytest
import requests

from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually, free_port

pytestmark = pytest.mark.once

PUBLIC = {"GINCLUB_URL": "https://gin.example.org", "GINCLUB_PROXIES": "127.0.0.1"}
WORDS = "a-players-private-words"


def test_a_public_club_is_locked_down_and_its_log_tells_no_secret(new_club):
    club = new_club(
        DJANGO_SETTINGS_MODULE="tests.ginclub.operations.faulty.settings",
        EMAIL_URL=f"smtp://127.0.0.1:{free_port()}",
        **PUBLIC,
    )
    checked = club.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr

    def ask(path, **headers):
        headers = {"Host": "gin.example.org"} | headers
        return requests.get(club.url + path, headers=headers, allow_redirects=False, timeout=30)

    front = ask("/")
    assert [cookie.secure for cookie in front.cookies] == [True]
    assert "default-src 'self'" in front.headers["Content-Security-Policy"]
    assert "unsafe" not in front.headers["Content-Security-Policy"]
    assert "max-age" in front.headers["Strict-Transport-Security"]
    plain = ask("/", **{"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == "https://gin.example.org/"
    assert ask("/mailbox/").status_code == 404

    north, south = club.members("north", "south")
    match = sit_down(north, south)
    seen = take_turn([north, south], match["id"])
    for member in (north, south):
        illegal = {"action": "knock", "card": seen["hand"][0], "version": seen["version"]}
        assert member.post(f"matches/{match['id']}/moves/", illegal).status_code in (409, 422)
    assert ask(f"/u/{north.token}", Host="elsewhere.example.org").status_code == 400
    ask(f"/u/{north.token}?{WORDS}")
    said = " ".join([WORDS, *seen["hand"]])
    assert north.http.post(f"{club.url}/broken/{south.token}", said).status_code == 500

    expected = ["500 to /broken/<token>", "Went past row", "KeyError", "mail server cannot be used"]
    eventually(lambda: all(line in club.log.read_text() for line in expected), what="the errors")
    log = club.log.read_text()
    assert "in broken_view" in log
    assert "Caused by ValueError" in log
    for secret in (north.token, south.token, north.session, WORDS, north.email, south.email):
        assert secret not in log
    assert not re.search(r"\b[2-9TJQK][cdh]\b", log)
