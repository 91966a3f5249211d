"""Walks every route as six people, against the table in permissions.txt."""

import json
import re
from collections import defaultdict
from copy import deepcopy
from pathlib import Path

import pytest
from django.db import connection, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.harness.players import make_player, pages
from tests.harness.routes import routes
from tests.harness.scene import set_scene

MEMBERS = {"north", "south", "stranger", "moderator", "admin"}
GROUPS = {
    "anyone": {"visitor", *MEMBERS},
    "members": MEMBERS,
    "seats": {"north", "south"},
    "staff": {"moderator", "admin"},
}
# Sound enough for every route, so that a refusal is about who asks.
BODY = {
    "action": "resign",
    "text": "Thank you",
    "reason": "other",
    "answer": "We have looked into it",
    "always_wait": True,
    "hidden": True,
    "on": True,
    "cards": [],
}


def table():
    for line in Path(__file__).with_name("permissions.txt").read_text().splitlines():
        if line.startswith("/"):
            allowed = re.findall(r" ([A-Z]+) (\w+)", line)
            yield line.split()[0], {method: GROUPS.get(who, {who}) for method, who in allowed}


def test_every_route_is_in_the_table():
    listed = {resolve(path.format_map(defaultdict(lambda: "x"))).route for path, _ in table()}
    assert {route[1:].replace("^", "") for route in routes()} - listed == set()


@pytest.fixture
def browsers(clock, north, south):
    people = [north, south, make_player("stranger")]
    people += [make_player("moderator", is_moderator=True), make_player("admin", is_admin=True)]
    found = {"visitor": Client()} | {player.name: pages(player) for player in people}
    for browser in found.values():  # a first visit settles a language, and makes keys and a deal
        for path in ("/", "/api/v1/push-key/", "/complaints/answer-times/", "/daily/"):
            browser.get(path)
    return found


def ask(browser, method, path):
    body = BODY | {"outcome": "denied" if "appeals" in path else "dismissed"}
    cookies = deepcopy(browser.cookies)
    reset_queries()  # a full log would hide this request's
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        if path.startswith("/api/"):
            answer = browser.generic(method, path, json.dumps(body), "application/json")
        else:
            answer = browser.post(path, body) if method == "POST" else browser.get(path)
        transaction.set_rollback(True)
    browser.cookies = cookies
    assert answer.status_code < 500, path
    if method == "GET":
        changed = [q["sql"] for q in queries if q["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
        assert not [sql for sql in changed if 'SET "exporting_until"' not in sql], path  # a lock
    return answer


def those_let_in(browsers, method, path):
    for who, browser in reversed(browsers.items()):
        answer = ask(browser, method, path)
        if answer.status_code == 405:  # the view has no such method, for the others either
            return
        sent_to_sign_in = re.match(r"/(accounts|admin)/login/", answer.get("Location", ""))
        if not (sent_to_sign_in or answer.status_code in (401, 403, 404)):
            yield who


@pytest.mark.once
@pytest.mark.slow
def test_each_route_lets_in_those_that_the_table_names(browsers, north, south, settings):
    settings.GINCLUB_RATE_LIMITS = False
    ids = set_scene(north, south, make_player("west", is_moderator=True))
    wrong = []
    for template, allowed in table():
        path = template.format(nothing="nothing", **ids)
        others = ("PUT", "PATCH", "DELETE") if path.startswith("/api/") else ()
        for method in ("GET", "POST", *others):
            let_in = set(those_let_in(browsers, method, path))
            if let_in != allowed.get(method, set()):
                wrong.append(f"{method} {template} lets in {sorted(let_in)}")
    assert not wrong, "\n".join(wrong)
