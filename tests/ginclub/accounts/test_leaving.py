"""Taking one's data, and deleting one's account."""

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.accounts.signals import player_leaving
from ginclub.accounts.signin.addresses import is_confirmed
from tests.ginclub.accounts.visitors import errors, link_in, sign_in, sign_up, signed_in_as
from tests.harness.matches import sit_down, take_turn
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


def test_a_deletion_that_fails_halfway_changes_nothing(ivan):
    def fail(**kwargs):
        raise RuntimeError

    player_leaving.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            Api(ivan).post("me/deletion/", {"name": "Иван"})
    finally:
        player_leaving.disconnect(fail)
    assert Match.objects.running().get().host == ivan
    assert Api(ivan).post("me/deletion/", {"name": "Иван"}).status_code == 204
    assert not Player.objects.named("Иван")
