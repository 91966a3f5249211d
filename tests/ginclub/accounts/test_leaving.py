"""Taking one's data, and deleting one's account."""

import itertools
from collections import Counter
from contextlib import suppress
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from games.models import Match
from games.play.notebook import save_notes
from ginclub.accounts.membership import leaving
from ginclub.accounts.membership.changes import delete_account
from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import is_confirmed
from ginclub.accounts.tasks import finish_deletions
from tests.ginclub.accounts.visitors import errors, link_in, sign_in, sign_up, signed_in_as
from tests.harness.matches import new_match, sit_down, take_turn
from tests.harness.players import Api, make_player, pages

ADDRESS = "vanya@example.org"
WORDS = {"talk": "Good luck to you", "kudos": "A pleasure as ever"}


@pytest.fixture
def ivan(client, south, clock, mail):
    """Signed in on two devices, with a match finished, one running, and an open invitation."""
    sign_up("Иван", ADDRESS, client)
    client.post(link_in(mail(ADDRESS)[0].body))
    sign_in(ADDRESS)
    ivan = Player.objects.named("Иван")
    pages(make_player("anna", is_admin=True)).post(
        f"/admin/accounts/player/{ivan.pk}/change/", {"name": "Иван"}
    )
    callers = [Api(ivan), Api(south)]
    finished, running = (sit_down(*callers)["id"] for _ in range(2))
    for match_id in (finished, running) * 3:
        take_turn(callers, match_id)
    callers[1].post(f"matches/{finished}/moves/", {"action": "resign", "version": 0})
    for route, text in WORDS.items():
        match_id = running if route == "talk" else finished
        assert callers[0].post(f"matches/{match_id}/{route}/", {"text": text}).status_code == 201
    assert callers[0].post("invitations/", {"opponent": "south"}).status_code == 201
    assert is_confirmed(ivan)
    return ivan


def tables_that_hold(text):
    rows = {model._meta.label: list(model.objects.values()) for model in apps.get_models()}
    rows["sessions"] = [session.get_decoded() for session in Session.objects.all()]
    return [table for table, content in rows.items() if text.lower() in str(content).lower()]


def test_the_export_holds_all_that_is_theirs_and_no_secret(ivan, client, south):
    download = client.post("/settings/export/")
    assert "attachment" in download["Content-Disposition"]
    data = download.json()
    assert data["account"]["addresses"] == [{"email": ADDRESS, "confirmed": True}]
    assert (len(data["running_matches"]), len(data["records"])) == (1, 1)
    assert all(words in download.text for words in WORDS.values())
    for secret in (south.email, ivan.password, Match.objects.running().get().secret):
        assert secret not in download.text
    assert Api(ivan).get("me/export/").json().keys() == data.keys()


def test_deleting_an_account_leaves_only_a_nameless_seat(ivan, client, south, mail):
    theirs = ["Иван", ADDRESS, *WORDS.values()]
    assert all(map(tables_that_hold, theirs))
    program = Api(ivan)
    assert "type your name" in errors(client.post("/settings/delete/", {"name": "south"}))
    assert client.post("/settings/delete/", {"name": " иван"}).status_code == 302
    assert (signed_in_as(client), program.get("me/").status_code) == (None, 401)
    assert {text: tables_that_hold(text) for text in theirs} == {text: [] for text in theirs}

    partner, browser = Api(south), pages(south)
    matches = partner.get("matches/").json()["results"]
    for seen in (partner.get(f"matches/{match['id']}/").json() for match in matches):
        assert (seen["status"], seen["ended_by"]) == ("finished", "resignation")
        assert partner.get(f"matches/{seen['id']}/record/").status_code == 200
        assert browser.get(f"/matches/{seen['id']}/", follow=True).status_code == 200
    assert sorted(Match.objects.values_list("host", "winner")) == [(None, 0), (None, 1)]
    assert "/invitations/" not in browser.get("/").text
    assert "Иван" not in "".join(letter.body for letter in mail(south.email))
    assert sign_up("Иван", ADDRESS).status_code == 302


@pytest.mark.both_databases
def test_a_deletion_that_dies_at_any_step_is_finished_by_the_sweep(south, monkeypatch):
    monkeypatch.setattr(leaving, "BATCH", 1)
    atomic, died = transaction.Atomic.__enter__, 0

    for step in itertools.count(0, 4):
        leaver = make_player(f"leaver{step}")
        matches = [new_match(leaver, south), new_match(south, leaver)]
        api, browser, steps = Api(leaver), pages(leaver), itertools.count()

        def die(self, step=step, steps=steps):
            if len(connection.atomic_blocks) == 1 and next(steps) == step:
                raise SystemExit
            atomic(self)

        with mock.patch.object(transaction.Atomic, "__enter__", die), suppress(SystemExit):
            delete_account(player=leaver, typed_name=leaver.name)
            break
        died += 1
        assert api.get("me/").status_code == 401
        assert browser.get("/settings/").status_code == 302
        assert Api(south).post("invitations/", {"opponent": leaver.name}).status_code == 404
        finish_deletions()
        assert not Player.objects.filter(pk=leaver.pk).exists()
        for match in matches:
            match.refresh_from_db()
            assert match.player_at(match.winner) == south
            assert match.opponent_of(south) is None
    assert died >= 3


def test_no_step_of_a_deletion_grows_with_the_leavers_history(south, monkeypatch):
    monkeypatch.setattr(leaving, "BATCH", 2)

    def longest_step(matches):
        leaver, written = make_player(f"leaver{matches}"), Counter()
        for _ in range(matches):
            save_notes(match=new_match(leaver, south), player=leaver, text="Sevens")

        def count(execute, sql, parameters, many, context):
            result = execute(sql, parameters, many, context)
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                step = connection.savepoint_ids[:1] or [object()]
                written[step[0] or object()] += max(context["cursor"].rowcount, 0)
            return result

        with connection.execute_wrapper(count):
            delete_account(player=leaver, typed_name=leaver.name)
        return max(written.values())

    few = longest_step(2)
    assert longest_step(20) <= few
