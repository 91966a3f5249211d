import pytest

from games.models import Match
from games.play.expiry import expire_due_turns
from lobby.afterword.models import Kudos
from lobby.models import Invitation
from tests.harness.matches import new_match, play_turn, resign
from tests.harness.players import Api, make_player, pages
from tests.lobby.offers import USUAL_FORM, listed, offer, status


def test_an_open_table_shows_its_terms_and_its_hosts_standing(north, south, clock):
    match = new_match(north, south)
    play_turn(match)
    play_turn(match)
    clock.run(days=1)
    expire_due_turns()  # north misses the second of two turns
    resign(match, south)
    Api(south).post(f"matches/{match.pk}/kudos/", {"text": "Thank you"})
    assert Kudos.objects.exists()
    offer(north, public=True, on_timeout="forfeit", rules={"target": 50, "variant": "hollywood"})

    [table] = Api(south).get("tables/").json()["results"]
    assert (table["host"], table["authority"], table["punctuality"]) == ("north", 2, 0.5)
    lobby = pages(south).get("/lobby/tables/").text
    assert "a miss loses the match · Hollywood" in lobby
    assert "50% of turns made in time" in lobby


def test_only_other_peoples_open_tables_are_listed(north, south):
    offer(north)
    offer(south, public=True)
    table = offer(north, public=True)
    assert listed(south, "tables/") == [table.pk]


def test_a_seeker_takes_the_table_that_has_waited_longest(north, south, clock):
    oldest = offer(north, public=True)
    clock.run(minutes=1)
    offer(make_player("east"), public=True)
    found = Api(south).post("tables/find/").json()
    assert (found["id"], found["match"]) == (oldest.pk, Match.objects.get(guest=south).pk)


@pytest.mark.parametrize(
    "terms",
    [
        {"pace": "live"},
        {"on_timeout": "forfeit"},
        {"rules": {"target": 50}},
        {"rules": {"double_spades": True}},
    ],
    ids=str,
)
def test_only_the_same_terms_fit(north, south, terms):
    table = offer(north, public=True, **terms)
    opened = Api(south).post("tables/find/").json()
    assert (opened["host"], opened["public"], opened["match"]) == ("south", True, None)
    assert Api(make_player("east")).post("tables/find/", terms).json()["id"] == table.pk


def test_seeking_twice_opens_one_table(north):
    first, second = (pages(north).post("/find/").url for _ in range(2))
    assert first == second == Invitation.objects.get().get_absolute_url()


def test_the_new_match_page_seeks_on_the_chosen_terms(north, south):
    offer(north, public=True, rules={"target": 1})
    answer = pages(south).post("/new/", USUAL_FORM | {"partner": "anyone", "length": "1"})
    assert answer.url == Match.objects.get().get_absolute_url()


@pytest.mark.parametrize(("pace", "state"), [("daily", "open"), ("live", "withdrawn")])
def test_a_waiting_host_may_play_a_club_player_on_the_same_terms(north, pace, state):
    table = offer(north, public=True, pace=pace, rules={"target": 50})
    answer = pages(north).post(f"{table.get_absolute_url()}meanwhile/", {"level": "expert"})
    match = Match.objects.get()
    assert answer.url == match.get_absolute_url()
    assert (match.club_player, match.pace, match.rules["target"]) == ("expert", pace, 50)
    assert status(table, north) == state
