"""An account that is marked as a program."""

import subprocess
import sys
from io import StringIO
from unittest import mock

import pytest
from django.core.management import call_command

from games.models import ClubPlayer, Match
from ginclub.accounts.models import Player
from lobby.afterword.authority import authority_of
from lobby.afterword.kudos import give_kudos
from lobby.championships.actions.stages import advance_championships
from lobby.ratings.models import RatingChange
from tests.harness.club import ROOT
from tests.harness.matches import fresh, new_match, play_turn, resign
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.harness.programs import eventually
from tests.lobby.championships.cup import Cup, audit
from tests.lobby.offers import offer, sit


def mark(player, is_program=True):
    answer = Api(player).request("PATCH", "me/", {"is_program": is_program})
    player.refresh_from_db()
    return answer


@pytest.fixture
def robot(db):
    return make_player("robot", is_program=True)


def test_the_mark_comes_off_until_the_account_has_played_with_it(north, south, clock):
    resign(new_match(north, south), north)
    clock.run(minutes=1)
    assert [mark(north, one).json()["is_program"] for one in (True, False, True)] == [1, 0, 1]
    resign(new_match(north, ClubPlayer.NOVICE), north)
    clock.run(minutes=1)
    assert mark(north).status_code == 200
    assert refusal(mark(north, False)) == (409, "program_for_good")
    assert exported(north)["account"]["is_program"] is True


def test_a_running_match_stops_being_rated_and_makes_the_mark_final(north, south):
    match = play_turn(play_turn(new_match(north, south, rated=True)))
    mark(north)
    assert refusal(mark(north, False)) == (409, "program_for_good")
    resign(match, south)
    assert (fresh(match).unrated_because, RatingChange.objects.count()) == ("program", 0)
    audit()


def test_the_page_marks_and_says_when_it_is_for_good(north):
    browser = pages(north)
    for form, is_program in (
        ({"is_program": "on"}, True),
        ({}, False),
        ({"is_program": "on"}, True),
    ):
        browser.post("/settings/program/", form)
        assert Player.objects.get().is_program == is_program
    new_match(north, ClubPlayer.NOVICE)
    refused = browser.post("/settings/program/")
    assert (refused.status_code, "stays one for good" in refused.text) == (409, True)


def test_adduser_makes_one(db):
    with mock.patch("lobby.organiser.management.commands.adduser.prepare_data"):
        call_command("adduser", "robot", "robot@example.org", program=True, stdout=StringIO())
    robot = Player.objects.get()
    new_match(robot, ClubPlayer.NOVICE)
    assert refusal(mark(robot, False)) == (409, "program_for_good")


def test_the_api_tells_wherever_it_gives_a_player(north, robot):
    api, match = Api(north), resign(new_match(north, robot), north)
    for path in ("", "record/"):
        players = api.get(f"matches/{match.pk}/{path}").json()["players"]
        assert [one["is_program"] for one in players] == [False, True]
    offer(robot, public=True)
    [table] = api.get("tables/").json()["results"]
    assert (table["host_is_program"], table["opponent_is_program"]) == (True, False)
    assert api.post("invitations/", {"opponent": "robot"}).json()["opponent_is_program"]
    assert api.get("players/robot/").json()["is_program"]
    assert [one["is_program"] for one in api.get("players/").json()["results"]] == [False, True]
    api.request("PUT", "blocks/robot/")
    assert api.get("blocks/").json()["results"] == [{"name": "robot", "is_program": True}]


def test_the_pages_and_the_mail_tell(north, robot, sent):
    match, invitation = new_match(north, robot), offer(robot, opponent=north)
    assert all("robot (program)" in mail.subject for mail in sent() or [None])
    for path in (match.get_absolute_url(), invitation.get_absolute_url(), "/players/robot/"):
        text = pages(north).get(path).text
        assert "(program)" in text or ">program<" in text, path


def test_no_rated_match_is_offered_by_or_to_a_program(north, robot):
    for caller, path, body in (
        (robot, "invitations/", {}),
        (robot, "tables/find/", {}),
        (north, "invitations/", {"opponent": "robot"}),
    ):
        assert refusal(Api(caller).post(path, body | {"rated": True})) == (400, "cannot_be_rated")


def test_it_takes_no_rated_table_and_a_rated_link_becomes_friendly(north, robot):
    assert refusal(sit(robot, offer(north, public=True, rated=True))) == (409, "for_people")
    assert Api(robot).post("tables/find/", {"flexible": True}).json()["match"] is None
    assert sit(robot, offer(north, rated=True)).json()["rated"] is False
    assert Match.objects.get().unrated_because == "program"


def test_its_own_offers_and_rematches_become_friendly(north, south):
    match, table = resign(new_match(north, south, rated=True), north), offer(north, rated=True)
    mark(north)
    assert Api(south).get(f"invitations/{table.pk}/").json()["rated"] is False
    assert Api(south).post(f"matches/{match.pk}/rematch/").json()["rated"] is False


def test_who_looks_for_a_partner_is_not_given_a_program(north, robot):
    offer(robot, public=True)
    assert Api(north).post("tables/find/", {"flexible": True}).json()["match"] is None


def test_it_has_no_authority_and_gives_none(north, south):
    def exchange_words():
        match = resign(new_match(north, south), north)
        for giver in (north, south):
            give_kudos(match=match, giver=giver, text="Thank you")
        return authority_of(north), authority_of(south)

    assert exchange_words() == (3, 3)
    mark(north)
    assert exchange_words() == (0, 3)


@pytest.mark.both_databases
def test_it_stays_out_of_championships(robot):
    cup = Cup(3, start=False)
    assert refusal(Api(robot).post(f"{cup.path}entry/")) == (403, "program")
    mark(cup.players[0])
    assert cup.read()["entrants"] == ["p1", "p2"]


def test_it_is_not_marked_in_the_middle_of_one(db):
    cup = Cup(3)
    assert refusal(mark(cup.players[0])) == (409, "in_championship")
    Api(cup.players[0]).request("DELETE", f"{cup.path}entry/")
    assert mark(cup.players[0]).json()["is_program"]


def test_a_champion_who_is_marked_later_is_shown_so(north):
    cup = Cup(3)
    for winner, loser in ((0, 1), (0, 2), (1, 2)):
        resign(play_turn(play_turn(cup.match(winner, loser))), cup.players[loser])
    advance_championships()
    mark(cup.players[0])
    read = cup.read()
    assert (read["champion"], read["champion_is_program"], read["programs"]) == ("p0", True, ["p0"])
    for path in (f"/{cup.path}", "/championships/champions/"):
        assert "p0 (program)" in pages(north).get(path).text, path


def test_its_words_say_whose_they_are(north, robot):
    match = new_match(north, robot)
    said = Api(robot).post(f"matches/{match.pk}/talk/", {"text": "Good luck"}).json()
    assert said["speaker_is_program"]
    give_kudos(match=resign(match, north), giver=robot, text="Thank you")
    [words] = Api(north).get(f"matches/{match.pk}/kudos/").json()["results"]
    assert (words["giver_is_program"], words["receiver_is_program"]) == (True, False)


def test_it_is_not_offered_what_it_cannot_have(robot):
    assert pages(robot).get("/me/pairing/").status_code == 403
    assert "What is Authority?" not in pages(robot).get("/players/robot/").text


def test_a_call_with_a_token_is_a_visit(north, clock):
    Api(north).get("me/")
    assert str(Player.objects.get().visited_on) == "2027-01-04"


@pytest.mark.once
def test_the_manuals_bot_marks_itself_and_sits_down(club):
    section = (ROOT / "docs" / "api.md").read_text().partition("This bot accepts")[2]
    source = section.split("```")[1].removeprefix("python")
    north, robot = club.members("north", "robot")
    north.post("invitations/", {"opponent": "robot", "rated": True})
    environment = {"CLUB": club.url, "TOKEN": robot.token}
    with subprocess.Popen([sys.executable, "-c", source], env=environment) as bot:
        try:
            [match] = eventually(lambda: north.get("matches/").json()["results"], what="a match")
        finally:
            bot.kill()
    assert (match["players"][1]["is_program"], match["rated"]) == (True, False)
