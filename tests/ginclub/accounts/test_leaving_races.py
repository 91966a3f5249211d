"""Requests that meet an account's deletion, each on a connection of its own."""

import itertools
import json
import os
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier
from unittest import mock

import pytest
from django.db import connection

from games.models import Match
from games.terms import Terms
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from lobby.invitations.offers import invite
from tests.harness.matches import new_match, play, resign
from tests.harness.players import make_player, pages

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_databases]

# With 1, the deletion comes before each query in turn, which takes minutes.
STRIDE = int(os.environ.get("LEAVING_STRIDE", "13"))
REQUESTS = [
    ("POST", "/api/v1/matches/{running}/talk/", {"text": "Hello"}),
    ("PUT", "/api/v1/matches/{running}/notes/", {"text": "Sevens"}),
    ("POST", "/settings/browser/", {}),
    ("PUT", "/api/v1/matches/{running}/partner/", {"always_wait": True}),
    ("POST", "/api/v1/matches/{running}/moves/", {"action": "pass", "version": 1}),
    ("POST", "/api/v1/matches/{running}/complaints/", {"reason": "other", "text": "That hurt"}),
    ("POST", "/api/v1/matches/{ended}/kudos/", {"text": "Thank you"}),
    ("POST", "/api/v1/invitations/{invitation}/accept/", {}),
    ("POST", "/api/v1/invitations/", {}),
    ("PATCH", "/api/v1/me/", {"language": "en", "preferences": {"turn": []}}),
    ("POST", "/api/v1/me/tokens/", {}),
    ("GET", "/api/v1/me/export/", {}),
    ("POST", "/matches/{ended}/rematch/", {}),
    ("GET", "/matches/{running}/", {}),
    ("GET", "/matches/{ended}/", {}),
    ("GET", "/players/{partner}/", {}),
    ("GET", "/", {}),
]
_names = (f"player{number}" for number in itertools.count())


def leave(player):
    try:
        delete_account(player=player, typed_name=player.name)
    finally:
        connection.close()


def answer_with_a_deletion_before(query, method, path, body, *, by_partner):
    """None if the request makes fewer queries."""
    caller, partner = (make_player(next(_names), language="en") for _ in range(2))
    makers = {
        "running": lambda: new_match(caller, partner),
        "ended": lambda: resign(play(new_match(caller, partner), "pass", "pass"), partner),
        "invitation": lambda: invite(host=partner, terms=Terms(), opponent=caller),
    }
    needed = [name for name in makers if f"{{{name}}}" in path] or makers
    ids = {name: makers[name]().pk for name in needed} | {"partner": partner.name}
    browser, leaver = pages(caller), partner if by_partner else caller
    browser.raise_request_exception, queries, deletions = False, itertools.count(), []

    def interrupt(execute, sql, *arguments):
        if next(queries) == query:
            deletions.append(pool.submit(leave, leaver))
            holds_locks = connection.in_atomic_block or not sql.startswith("SELECT")
            wait(deletions, timeout=0.2 if holds_locks else 30)
        return execute(sql, *arguments)

    with ThreadPoolExecutor(1) as pool, connection.execute_wrapper(interrupt):
        answer = browser.generic(method, path.format(**ids), json.dumps(body), "application/json")
    for deletion in deletions:
        deletion.result()
        assert not Player.objects.filter(pk=leaver.pk).exists()
        return answer
    return None


@pytest.mark.parametrize("by_partner", [False, True])
@pytest.mark.slow
def test_no_request_that_meets_a_deletion_gets_a_500(settings, by_partner):
    settings.GINCLUB_RATE_LIMITS = False
    statuses, broken = set(), []
    for index, request in enumerate(REQUESTS):
        for query in itertools.count((2 + index) % STRIDE, STRIDE):
            answer = answer_with_a_deletion_before(query, *request, by_partner=by_partner)
            if answer is None:
                break
            statuses.add(answer.status_code)
            if answer.status_code >= 500:
                broken.append((request[1], query, answer.exc_info and answer.exc_info[1]))
    assert not broken
    assert statuses & {401, 404, 409}, "no deletion got in a request's way"


def test_two_partners_who_leave_at_once_both_go(north, south):
    new_match(north, south)
    new_match(south, north)
    resign(play(new_match(north, south), "pass", "pass"), south)
    both_begun, send = Barrier(2, timeout=30), player_leaving.send

    def meet_and_send(*args, **kwargs):
        both_begun.wait()
        return send(*args, **kwargs)

    with mock.patch.object(player_leaving, "send", meet_and_send), ThreadPoolExecutor(2) as pool:
        list(pool.map(leave, [north, south]))
    assert (Player.objects.count(), Match.objects.running().count()) == (0, 0)
