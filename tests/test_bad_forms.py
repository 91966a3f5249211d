"""Spoils, one at a time, each field that a page in permissions.txt reads from a form or a query."""

from copy import deepcopy
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.http import QueryDict

from tests.harness.players import make_player, pages
from tests.harness.scene import set_scene
from tests.test_permissions import table

BAD = [
    b"a\0b",
    b"\xff\xed\xa0\x80",  # not UTF-8, and then a lone surrogate
    b"9" * 30,
    "\N{SUPERSCRIPT TWO}",  # a digit to `isdigit`, but not to `int`
]
# Sound enough for most routes, so that the spoilt field is the only fault.
SOUND = {
    "name": "newcomer",
    "email": "newcomer@example.org",
    "login": "north",
    "password": "a long password",
    "password1": "a long password",
    "language": "en",
    "time_zone": "UTC",
    "action": "knock",
    "card": "Kd",
    "version": "1",
    "text": "Thank you",
    "reason": "other",
    "outcome": "upheld",
    "answer": "We have looked into it",
    "first_day": "2027-01-05",
    "days": "2",
    "pace": "daily",
    "on_timeout": "pass",
    "variant": "classic",
    "target": "100",
    "level": "novice",
}


def send(browser, method, path, fields):
    cookies, encoded = deepcopy(browser.cookies), urlencode(fields)
    with transaction.atomic():
        if method == "GET":
            answer = browser.get(f"{path}?{encoded}")
        else:
            answer = browser.post(path, encoded, "application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    browser.cookies = cookies
    return answer


def fields_read(browser, method, path, sound):
    """Asked of the view itself, so that a new field is tried without being listed here."""

    def spy(name):
        return mock.patch.object(
            QueryDict, name, autospec=True, side_effect=getattr(QueryDict, name)
        )

    with spy("__getitem__") as one, spy("getlist") as many:
        send(browser, method, path, sound)
    return {call.args[1] for call in one.call_args_list + many.call_args_list}


@pytest.fixture
def browsers(clock, client, north, south):
    admin = make_player("admin", is_admin=True)
    found = {"visitor": client} | {player.name: pages(player) for player in (north, south, admin)}
    for browser in found.values():
        browser.raise_request_exception = False
    return found


@pytest.mark.both_databases
@pytest.mark.slow
def test_no_value_in_any_field_gets_a_500(browsers, north, south, settings):
    settings.GINCLUB_RATE_LIMITS = False
    ids = set_scene(north, south, make_player("west", is_moderator=True))
    tried, broken = set(), []
    for template, allowed in table():
        if template.startswith(("/api/", "/admin/")):
            continue
        path = template.format(nothing="nothing", **ids)
        for method, people in allowed.items():
            browser = next(browser for who, browser in browsers.items() if who in people)
            sound = SOUND if method == "POST" else {}
            for field in sorted(fields_read(browser, method, path, sound)):
                tried.add(field)
                for value in BAD:
                    if send(browser, method, path, sound | {field: value}).status_code >= 500:
                        broken.append(f"{method} {template} {field}={value!r:.40}")
    assert not broken, "\n".join(broken)
    assert {"email", "melds", "days", "sanction", "page"} <= tried


def test_a_charset_that_can_spell_a_lone_surrogate_is_refused(north):
    body = '--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--b--\r\n'
    content_type = "multipart/form-data; boundary=b; charset=utf-7"
    answer = pages(north).generic("POST", "/settings/blocked/", body, content_type)
    assert (answer.status_code, "not UTF-8" in answer.text) == (400, True)
