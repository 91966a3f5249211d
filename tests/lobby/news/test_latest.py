import pytest
from django.db import connection

from games.models import ClubPlayer
from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player
from lobby.afterword.kudos import give_kudos
from lobby.championships.actions.stages import advance_championships
from lobby.members.blocks import block
from lobby.news import latest
from tests.harness.matches import new_match, play_out, play_turn, resign
from tests.harness.players import Api, make_player, pages
from tests.harness.work import copies, work_of
from tests.lobby.championships.cup import Cup
from tests.lobby.offers import ban

pytestmark = pytest.mark.usefixtures("clock")


def results(viewer):
    return Api(viewer).get("results/").json()["results"]


def test_finished_matches_between_people_are_listed_latest_first(north, south, clock):
    played = play_out(new_match(north, south, target=1))
    give_kudos(match=played, giver=north, text="Well played")
    clock.run(hours=1)
    resigned = resign(new_match(north, south), north)
    new_match(north, south)
    resign(new_match(north, ClubPlayer.NOVICE), north)
    west = make_player("west")
    last, first = results(west)
    assert (last["id"], last["winner"], last["score"]) == (resigned.pk, 1, None)
    assert [player["name"] for player in last["players"]] == ["north", "south"]
    assert first["score"] == list(played.position.sheet.games[0].points)
    for path in ("/club/", "/club/results/"):
        page = pages(west).get(path).text
        assert "won against north" in page
        assert f"{max(first['score'])}:0" in page
    assert "Warm words were said once" in pages(west).get("/club/").text
    assert Api(west).get("news/").json()["warm_words"] == 1
    assert ">4 янв<" in pages(make_player("east", language="ru")).get("/club/").text


@pytest.mark.parametrize("how", ["unlisted", "blocked", "banned", "left"])
def test_the_hidden_are_left_out_of_results_titles_and_new_members(north, how):
    cup = Cup(3)
    champion = cup.players[0]
    for winner, loser in ((0, 1), (0, 2), (1, 2)):
        resign(play_turn(play_turn(cup.match(winner, loser))), cup.players[loser])
    advance_championships()
    news = Api(north).get("news/").json()
    assert (news["titles"][0]["champion"]["name"], len(results(north))) == ("p0", 3)
    assert "p0" in [member["name"] for member in news["new_members"]]
    assert "Winter Cup" in pages(north).get("/club/").text.partition("Latest champions")[2]
    {
        "unlisted": lambda: Player.objects.filter(pk=champion.pk).update(is_listed=False),
        "blocked": lambda: block(player=north, other=champion),
        "banned": lambda: ban(champion),
        "left": lambda: erase(pk=champion.pk),
    }[how]()
    assert len(results(north)) == 1
    assert "p0" not in Api(north).get("news/").text
    assert "/players/p0/" not in pages(north).get("/club/").text


def test_the_news_does_not_tell_a_member_who_blocks_them(north, south):
    resign(new_match(north, south), north)
    before = results(north), Api(north).get("news/").json()
    block(player=south, other=north)
    assert (results(north), Api(north).get("news/").json()) == before


def test_a_member_is_new_for_30_days(north, clock):
    clock.run(days=30)
    make_player("south")
    assert [member.name for member in latest.new_members(north)] == ["south"]


@pytest.mark.both_databases
def test_the_latest_results_cost_no_more_in_an_old_club(north, south):
    match = resign(new_match(north, south), north)
    copies(match, [{}] * 500)
    connection.cursor().execute("ANALYZE")  # as a database does by itself in time
    young = work_of(lambda: latest.result_rows(north, 5))
    copies(match, [{}] * 2000)
    assert work_of(lambda: latest.result_rows(north, 5)) <= young * 1.1
