from dataclasses import replace

import pytest
from django.test import Client

from games.play.notebook import save_notes
from games.review import sharing
from ginclub.accounts.membership.changes import delete_account
from lobby.afterword.kudos import give_kudos
from lobby.talk.remarks import say
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.reviews import reviewed


@pytest.fixture
def match(north, south):
    return resign(reviewed(north, south), south)


def share(player, match):
    return Api(player).post(f"matches/{match.pk}/share/").json()


def watch(link):
    paths = (f"/replays/{link['token']}/", f"/api/v1/replays/{link['token']}/")
    return [Client().get(path) for path in paths]


def test_anyone_with_the_link_sees_the_cards_and_names_and_no_words(north, south):
    match = reviewed(north, south)
    say(match=match, speaker=south, text="secret talk")
    save_notes(match=match, player=north, text="secret notes")
    match = resign(match, south)
    give_kudos(match=match, giver=south, text="secret afterword")
    page, api = watch(share(north, match))
    for answer in (page, api):
        assert all(word in answer.text for word in ("north", "south", "4h"))
        for private in ("secret", match.pk, match.secret, "It was gin", "@"):
            assert private not in answer.text
    assert page["X-Robots-Tag"] == "noindex"
    own = Api(north).get(f"matches/{match.pk}/replay/").json()["steps"]
    assert api.json()["steps"] == [step | {"expert": None} for step in own]


def test_a_match_has_one_link_which_either_player_takes_back_for_good(north, south, match):
    link = share(north, match)
    assert share(south, match) == link == Api(south).get(f"matches/{match.pk}/share/").json()
    page = pages(south).get(f"/matches/{match.pk}/share/").text
    assert (link["url"] in page, "made by your opponent, north" in page) == (True, True)

    pages(south).post(f"/matches/{match.pk}/share/", {"take_back": "yes"})
    assert refusal(Api(north).get(f"matches/{match.pk}/share/")) == (404, "not_found")
    pages(south).post(f"/matches/{match.pk}/share/")
    anew = Api(north).get(f"matches/{match.pk}/share/").json()
    assert [answer.status_code for answer in watch(link) + watch(anew)] == [404, 404, 200, 200]
    assert Api(north).request("DELETE", f"matches/{match.pk}/share/").status_code == 204
    assert "taken back" in watch(anew)[0].text


def test_only_its_players_share_a_match_and_only_once_it_has_ended(north, south, match):
    running = f"matches/{new_match(north, south).pk}/share/"
    assert refusal(Api(north).post(running)) == (409, "match_running")
    assert pages(north).post(f"/{running}").status_code == 409
    assert Api(make_player("west")).post(f"matches/{match.pk}/share/").status_code == 404


@pytest.mark.parametrize(("leaver", "status"), [("north", 404), ("south", 200)])
def test_a_link_is_its_makers_and_names_nobody_who_has_left(request, north, match, leaver, status):
    link = share(north, match)
    assert exported(north)["shared_replays"] == [link]
    delete_account(player=request.getfixturevalue(leaver), typed_name=leaver)
    for answer in watch(link):
        assert (answer.status_code, leaver in answer.text) == (status, False)


def test_one_network_may_not_open_shared_replays_without_end(clock, north, match, monkeypatch):
    monkeypatch.setattr(sharing, "VISITS", replace(sharing.VISITS, most=2))
    link = share(north, match)
    assert [answer.status_code for answer in watch(link) + watch(link)] == [200, 200, 429, 429]
