"""`GET events/`, and the bot in the API's manual."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import closing

import pytest
from knox.models import AuthToken

from games.terms import Terms
from ginclub.serving import streams
from ginclub.serving.application import Application
from ginclub.state.feed import standing_events
from lobby.invitations.offers import invite
from lobby.members.blocks import block
from tests.harness.club import ROOT
from tests.harness.matches import new_match, play, resign, sensible_play
from tests.harness.players import Api, make_player
from tests.harness.programs import eventually


def events_in(text):
    found = re.findall(r"event: (\w+)\ndata: (.*)\n\n", text)
    return [(kind, json.loads(data)) for kind, data in found]


def test_a_new_connection_is_told_what_waits_and_nothing_else(north, south, clock):
    pest = make_player("pest")
    resign(new_match(north, south), south)
    clock.run(minutes=2)
    mine, ended = new_match(north, south), resign(new_match(south, north), south)
    new_match(south, north)
    invited = invite(host=south, terms=Terms(), opponent=north)
    invite(host=pest, terms=Terms(), opponent=north)
    block(player=north, other=pest)
    assert events_in(Api(north).get("events/").content.decode()) == [
        ("turn", {"id": mine.pk, "version": 1}),
        ("end", {"id": ended.pk, "version": 2}),
        ("invitation", {"id": invited.pk}),
    ]


def test_a_turn_is_one_event_however_many_plays_it_has(north, south):
    def keys():
        return standing_events([north.pk])[north.pk].keys()

    match = new_match(north, south)
    first = keys()
    play(match, "pass", "pass")
    second = keys()
    play(match, "draw_stock")
    assert first != second == keys()


@pytest.mark.once
@pytest.mark.django_db(transaction=True)
def test_a_revoked_token_loses_its_stream(monkeypatch):
    monkeypatch.setattr(streams, "READMIT", 0)
    monkeypatch.setattr(streams, "PING", 0.05)
    monkeypatch.setattr("ginclub.serving.watcher.RELOAD_GRACE", 0)
    token, sent = AuthToken.objects.create(make_player("north"))[1], []
    headers = [(b"authorization", f"Bearer {token}".encode()), (b"host", b"localhost")]
    scope = {"type": "http", "method": "GET", "path": "/api/v1/events/", "headers": headers}

    async def send(message):
        sent.append(message)
        if len(sent) == 4:
            await asyncio.to_thread(AuthToken.objects.all().delete)

    async def listen():
        inbox = asyncio.Queue()
        inbox.put_nowait({"type": "http.request"})
        request = scope | {"query_string": b"", "http_version": "1.1"}
        await asyncio.wait_for(Application()(request, inbox.get, send), 30)

    asyncio.run(listen())
    assert [message.get("more_body") for message in sent[1:]] == [True, True, True, None]


@pytest.mark.once
def test_the_bot_in_the_manual_accepts_an_invitation_and_plays_to_the_end(club):
    code, *_ = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert len(code.splitlines()) <= 30
    robot, anna = club.members("robot", "anna")
    environment = os.environ | {"CLUB": club.url, "TOKEN": robot.token, "no_proxy": "*"}
    bot = subprocess.Popen([sys.executable, "-c", code], env=environment)
    try:
        feed = anna.http.get(f"{club.url}/api/v1/events/", stream=True, timeout=30)
        anna.post("invitations/", {"opponent": "robot", "rules": {"target": 1}})
        eventually(lambda: anna.get("matches/").json()["results"])
        with closing(feed):
            chunks = feed.iter_content(chunk_size=None, decode_unicode=True)
            for kind, data in (event for chunk in chunks for event in events_in(chunk)):
                seen = anna.get(f"matches/{data['id']}/").json()
                if kind == "end":
                    break
                while seen["legal"]:
                    seen = anna.post(f"matches/{seen['id']}/moves/", sensible_play(seen)).json()
    finally:
        bot.kill()
        bot.wait()
    assert (seen["ended_by"], seen["version"]) == ("score", data["version"])
