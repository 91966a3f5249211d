import re
from urllib.parse import unquote, urlencode

import pytest

from games.models import ClubPlayer
from ginclub.accounts.models import Player
from lobby.members.blocks import block
from lobby.members.directory import clubmates
from tests.harness.matches import new_match, resign
from tests.harness.players import Api, make_player, pages
from tests.lobby.offers import ban, offer

NAMES = ["Анна Петровна", "борис", "Вера", "Ёлка", "Зинаида", "Розина", "Яков"]


@pytest.fixture
def members(db):
    return {name: make_player(name, email=f"{n}@example.org") for n, name in enumerate(NAMES[::-1])}


def found(viewer, typed=""):
    """The same by the API and on the page."""
    query = urlencode({"q": typed})
    names = [one["name"] for one in Api(viewer).get(f"players/?{query}").json()["results"]]
    page = pages(viewer).get(f"/members/?{query}").text.partition('id="members"')[2]
    assert list(map(unquote, re.findall(r'href="/players/(.*?)/"', page))) == names
    return names


def faces(page):
    """Those at hand on the page of a new match, and those further on."""
    return [re.findall(r'value="@(.*?)"', part) for part in page.text.split('id="found"')]


def test_members_stand_in_alphabetical_order(members):
    assert found(members["Вера"]) == NAMES


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Зина", ["Зинаида", "Розина"]),
        (" @ЗИНАИ ", ["Зинаида"]),
        ("елка", ["Ёлка"]),
        ("анна  петр", ["Анна Петровна"]),
        ("Петровна Анна", ["Анна Петровна"]),
        ("%", []),
    ],
)
def test_a_part_of_a_name_finds_it_however_it_is_typed(members, typed, names):
    assert found(members["Вера"], typed) == names


def test_recent_partners_come_first(members, clock):
    vera = members["Вера"]
    for name in ("Розина", "Яков"):
        new_match(members[name], vera)
        clock.run(minutes=1)
    assert found(vera, "зина") == ["Розина", "Зинаида"]
    assert faces(pages(vera).get("/new/"))[0][:2] == ["Яков", "Розина"]
    assert faces(pages(vera).get("/new/?name=зина"))[1] == ["Розина", "Зинаида"]


def test_a_name_that_nobody_has_is_refused_with_suggestions(members):
    answer = pages(members["Вера"]).post("/new/", {"name": "Зина"})
    assert (answer.status_code, faces(answer)[1]) == (400, ["Зинаида", "Розина"])


def test_who_stays_off_the_list_can_still_be_invited_by_name(north, south):
    new_match(north, south)
    Player.objects.filter(pk=south.pk).update(is_listed=False)
    assert found(north) == ["north"]
    assert faces(pages(north).get("/new/")) == faces(pages(north).get("/new/?name=sou")) == [[], []]
    assert faces(pages(north).get("/new/?name=South")) == [[], ["south"]]
    assert Api(north).post("invitations/", {"opponent": "south"}).status_code == 201


def test_the_list_leaves_out_the_banned_and_betrays_no_block(north, south):
    ban(make_player("east"))
    block(player=north, other=south)
    assert (found(north), found(south)) == (["north"], ["north", "south"])


@pytest.mark.parametrize("typed", ["a%00b", "a" * 201], ids=["NUL", "long"])
def test_a_search_that_is_no_name_is_refused(north, typed):
    assert Api(north).get(f"players/?q={typed}").status_code == 400
    assert pages(north).get(f"/members/?q={typed}").status_code == 400


def test_every_page_of_a_search_can_be_reached(north):
    Player.objects.bulk_create(Player(name=f"qz{n}", name_key=f"qz{n}") for n in range(101))
    following = re.search(r'rel="next" href="(.*?)"', pages(north).get("/members/?q=qz").text)
    assert "q=qz" in following[1]
    api = Api(north)
    rest = api.client.get(api.get("players/?q=qz").json()["next"]).json()
    assert rest["results"] == [{"name": "qz99", "is_program": False, "authority": 0}]


def test_a_new_members_lobby_offers_clubmates_until_they_have_played_one(north, south):
    def offered():
        return re.findall(r'/new/\?opponent=(\w+)"', pages(north).get("/").text)

    east = make_player("east")
    resign(new_match(north, ClubPlayer.NOVICE), north)
    assert offered() == ["east", "south"]
    offer(north, opponent=east)
    assert "east" not in offered()
    new_match(south, north)
    assert offered() == []


def test_clubmates_who_have_been_in_are_offered_before_those_who_have_not(north, south):
    pages(south)
    make_player("east")
    assert [mate.name for mate in clubmates(north, but=set())] == ["south", "east"]
