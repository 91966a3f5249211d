import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.models import ClubPlayer
from games.templatetags.faces import draw_face
from ginclub.accounts.faces import FACES, initials
from ginclub.accounts.models import Player
from tests.harness.matches import new_match, play_out
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.lobby.offers import offer


@pytest.mark.parametrize(
    ("name", "letters"),
    [("vera", "V"), ("Анна Петровна Ким", "АП"), ("j.r_smith", "JR"), ("A. Smith", "AS")],
)
def test_initials(name, letters):
    assert initials(name) == letters


def test_a_guest_has_a_picture_for_want_of_a_name():
    assert "courts.svg#J" in draw_face(Player(name="~0a1b", is_guest=True))


def test_every_face_has_its_picture_and_its_colour():
    people = [Player(name="Ann", face=face) for face in ("", *FACES)]
    styles = Path(finders.find("css/parts.css")).read_text()
    for who in (*people, Player(name="bot", is_program=True), *ClubPlayer.values, None):
        html = draw_face(who)
        assert all(f".{tint} " in styles for tint in re.findall(r"tint-\w+", html))
        for file, symbol in re.findall(r'href="/static/\w+/(.*?)#(\w+)"', html):
            assert f'id="{symbol}"' in Path(finders.find(file)).read_text()
        assert ("machine" in html) == (who is not None and who not in people)


def test_a_face_chosen_on_the_page_is_seen_by_others_and_in_the_api_and_the_export(north, south):
    play_out(new_match(south, north, target=1))
    new_match(south, north)
    offer(north, public=True)
    assert Api(north).get("me/").json()["face"].startswith("initials-")
    assert pages(north).post("/me/face/", {"face": "king-teal"}).url == "/me/"
    south_sees = pages(south)
    for path in ("/", "/club/", "/members/", "/players/north/", "/lobby/tables/", "/lobby/past/"):
        assert re.search(r'tint-teal[^>]*><svg[^>]*><use href="\S+#K"', south_sees.get(path).text)
    assert Api(south).get("players/north/").json()["face"] == "king-teal"
    assert Api(north).request("PATCH", "me/", {"face": "jack-red"}).json()["face"] == "jack-red"
    assert exported(Player.objects.get(pk=north.pk))["account"]["face"] == "jack-red"


def test_an_unknown_face_is_refused(north):
    assert pages(north).post("/me/face/", {"face": "joker-red"}).status_code == 400
    assert refusal(Api(north).request("PATCH", "me/", {"face": "joker-red"}))[0] == 400
    assert Player.objects.get(pk=north.pk).face == ""


def test_a_program_is_marked_wherever_it_is_listed(north):
    robot = make_player("robot", is_program=True)
    new_match(north, robot)
    offer(robot, public=True)
    for path in ("/", "/club/", "/members/", "/players/robot/", "/lobby/tables/"):
        page = pages(north).get(path).text
        assert re.search(r'robot(</span>)?\s*(\(program\)|<span class="tag">program)', page), path
        assert "faces.svg#program" in page
    assert Api(north).get("players/robot/").json()["is_program"]
