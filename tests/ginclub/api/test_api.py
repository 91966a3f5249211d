"""What every route of the API has in common."""

import asyncio
import json
from unittest import mock

import pytest
from django.db import OperationalError

from ginclub.errors import Malformed, TooFast
from ginclub.serving.application import Application
from ginclub.serving.streams import admit
from ginclub.state.rate_limits import Rate
from tests.harness.matches import new_match
from tests.harness.players import Api, pages, refusal


def send(player, body, path="invitations/", content_type="application/json"):
    return Api(player).client.generic("POST", f"/api/v1/{path}", body, content_type)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"{", (400, "bad_json")),
        (b"[]", (400, "bad_json")),
        (b'{"rules": {"target": NaN}}', (400, "bad_json")),
        (b'{"rules": {"target": %s}}' % (b"9" * 5000), (400, "bad_json")),
        (b'{"opponent": "\xff\xfe\xfd"}', (400, "bad_encoding")),
        (b'{"opponent": "a\\u0000"}', (400, "bad_text")),
        (b'{"opponent": "\\ud800"}', (400, "bad_text")),
        (b'{"rules": %s1%s}' % (b"[" * 20, b"]" * 20), (400, "too_deep")),
        (b'{"rules": ' + b"[" * 100_000, (400, "too_deep")),
        (b'{"opponent": "%s"}' % (b"a" * 300_000), (413, "too_large")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused_by_name(north, body, expected):
    assert refusal(send(north, body)) == expected


@pytest.mark.parametrize("number", ["1e400", "-1", "9" * 30, "1.5", "true", '"many"'])
def test_a_number_out_of_all_range_is_the_callers_fault(north, south, number):
    match = new_match(north, south)
    move = f'{{"action": "pass", "version": {number}}}'
    assert send(north, move, f"matches/{match.pk}/moves/").status_code in (400, 409)
    assert send(north, f'{{"rules": {{"target": {number}}}}}').status_code in (400, 422)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_is_read_however_it_was_saved_or_labelled(north, encoding):
    body = '\r\n{"pace": " Live "}\r\n'.encode(encoding)
    assert send(north, body, content_type="text/plain").json()["pace"] == "live"


@pytest.mark.parametrize(
    "path", ["players/a%00/", "players/%ff/", "matches/?offset=%00", "no/such"]
)
def test_a_bad_address_gets_the_one_error_shape(north, path):
    answer = Api(north).get(path)
    assert answer.status_code in (400, 404)
    assert set(answer.json()["error"]) == {"code", "message"}


def test_a_null_is_a_key_left_out(north, south):
    keys = ["pace", "on_timeout", "rules", "opponent", "public", "club_player", "entropy"]
    assert Api(north).post("invitations/", dict.fromkeys(keys)).json()["pace"] == "daily"
    moves = f"matches/{new_match(north, south).pk}/moves/"
    assert refusal(Api(north).post(moves, {"action": "pass", "version": None}))[0] == 400
    assert Api(north).post(moves, {"action": "resign", "version": None}).status_code == 200


@pytest.mark.parametrize(
    ("method", "path", "body", "advice"),
    [
        ("POST", "invitations", {}, "slash"),
        ("POST", "invitation", {}, "nothing at this address"),
        ("POST", "invitations/", {"pace": "fast"}, "pace: Choose one of: daily, live."),
        ("POST", "invitations/", {"rules": {"goal": 50}}, "target, variant"),
        ("GET", "matches/?" + "a&" * 200, None, "at most 200 fields"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_what_would_do(north, method, path, body, advice):
    assert advice in Api(north).request(method, path, body).json()["error"]["message"]


def test_a_slow_body_is_told_the_limit():
    scope = {"type": "http", "path": "/api/v1/me/", "headers": []}
    sent = mock.AsyncMock()
    asyncio.run(Application()(scope, mock.AsyncMock(side_effect=TimeoutError), sent))
    start, rest = (call.args[0] for call in sent.call_args_list)
    assert start["status"] == 408
    assert "30 seconds" in json.loads(rest["body"])["error"]["message"]


def test_a_stream_of_too_many_places_is_told_the_limit(north):
    with pytest.raises(Malformed) as refused:
        admit(f"sessionid={pages(north).session.session_key}", ["table:x"] * 41)
    assert "1 to 40" in refused.value.message


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer \xff", "Basic eDp4"])
def test_without_a_good_token_the_answer_is_401(db, client, header):
    answer = client.get("/api/v1/matches/", headers={"Authorization": header})
    assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Bearer")
    assert "token" in answer.json()["error"]["message"].lower()


def test_an_error_is_in_the_language_asked_for_or_else_the_players(north):
    north.language = "ru"
    north.save()
    assert "партии" in Api(north).get("matches/none/").json()["error"]["message"]
    english = Api(north, **{"Accept-Language": "en"})
    assert "no match" in english.get("matches/none/").json()["error"]["message"]


def test_a_session_needs_its_csrf_token(north):
    browser = pages(north)
    browser.handler.enforce_csrf_checks = True
    assert browser.get("/api/v1/me/").status_code == 200
    assert browser.post("/api/v1/invitations/", {}, "application/json").status_code == 403


def test_a_rate_is_counted_for_each_player_and_starts_again(clock):
    rate = Rate("test", 2, 60, "At most %(most)d.")
    for who in ("north", "north", "south"):
        rate.spend(who)
    clock.run(seconds=15)
    with pytest.raises(TooFast) as refused:
        rate.spend("north")
    assert (refused.value.message, refused.value.headers) == ("At most 2.", {"Retry-After": "45"})
    clock.run(seconds=45)
    rate.spend("north")


def test_healthz_names_what_has_stopped(clock, client):
    assert client.get("/healthz").status_code == 200
    clock.go_down(seconds=6)
    assert refusal(client.get("/healthz")) == (503, "clock")
    with mock.patch("ginclub.web.health.Uptime", side_effect=OperationalError):
        assert refusal(client.get("/healthz")) == (503, "database")
