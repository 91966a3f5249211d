"""The checklist, the list of members, announcements and the club's weeks."""

import io

from openpyxl import load_workbook

from games.models import ClubPlayer
from ginclub.accounts.models import Player
from ginclub.notices.models import StoppedAddress
from lobby.afterword.kudos import give_kudos
from lobby.organiser.newcomers.checking import check_rows
from lobby.organiser.newcomers.reading import Reading
from moderation.models import Act
from tests.harness.matches import new_match, play_out
from tests.harness.players import Api, exported, make_player, pages, refusal


def test_the_checklist_goes_once_it_is_done(admin, settings):
    settings.GINCLUB_LOCAL_MAIL = True
    assert set(Api(admin).get("organiser/").json()["checklist"].values()) == {False}
    settings.GINCLUB_LOCAL_MAIL = False
    make_player("west", is_moderator=True)
    assert set(Api(admin).get("organiser/").json()["checklist"].values()) == {True}
    assert "Getting started" not in pages(admin).get("/organiser/").text


def test_the_page_the_api_and_the_workbook_show_who_needs_a_word(admin, north, south, clock):
    make_player("007", email="=1+1@example.org")
    make_player("~guest", email="", is_guest=True)
    StoppedAddress.objects.create(address=south.email, reason="bounce")
    norths, _souths = pages(north), pages(south)
    clock.run(days=15)
    norths.get("/about/")
    new_match(north, admin)
    new_match(south, ClubPlayer.NOVICE)
    browser, api = pages(admin), Api(admin)
    expected = {
        "007": ["never_signed_in", "no_match"],
        "north": [],
        "south": ["quiet", "no_match", "bouncing"],
        "Ольга": [],
    }
    listed = api.get("organiser/members/").json()["results"]
    assert {one["name"]: one["flags"] for one in listed} == expected
    rows = browser.get("/organiser/members/").context["rows"]
    assert {member.name: flags for member, flags in rows} == expected
    for query, name in (("flag=quiet", "south"), ("q=ОЛЬ", "Ольга"), ("q=north@", "north")):
        [one] = api.get(f"organiser/members/?{query}").json()["results"]
        [(member, _flags)] = browser.get(f"/organiser/members/?{query}").context["rows"]
        assert one["name"] == member.name == name

    for file in (browser.post("/organiser/spreadsheet/"), api.post("organiser/spreadsheet/")):
        sheet = load_workbook(io.BytesIO(file.content)).active
        assert [(cell.value, cell.data_type) for cell in sheet[2][:2]] == [
            ("007", "s"),
            ("=1+1@example.org", "s"),
        ]
        again = check_rows(Reading(file.content).rows())
        assert [row.status for row in again] == ["exists"] * 4
    assert Act.objects.filter(kind=Act.Kind.LIST_DOWNLOADED).count() == 1  # as for a second tap


def test_members_stand_as_in_their_alphabet_in_any_letter_case(admin):
    ordered = ["adam", "Émile", "Eve", "zoe", "анна", "Ёж", "Ель", "Ия", "Йона", "Ольга", "Яна"]
    for name in sorted(set(ordered) - {admin.name}):
        make_player(name, email="")
    rows = pages(admin).get("/organiser/members/").context["rows"]
    assert [member.name for member, _flags in rows] == ordered
    for route in ("organiser/members/", "players/"):
        assert [one["name"] for one in Api(admin).get(route).json()["results"]] == ordered


def test_a_member_is_renamed_and_told(admin, north, south, sent):
    own, desk = pages(north), pages(admin)

    def rename(name):
        return Api(admin).request("PATCH", "organiser/members/north/", {"name": name})

    assert refusal(rename("SOUTH")) == (409, "name_taken")
    assert refusal(rename("a/b")) == (400, "bad_name")
    assert refusal(rename("Moderator")) == (400, "reserved_name")
    assert "Another member has" in desk.post("/organiser/members/north/", {"name": "south"}).text
    assert rename(" North ").json()["name"] == "North"
    page = desk.post("/organiser/members/north/", {"name": "Анна Лесная"}, follow=True)
    assert page.context["member"] == Player.objects.named("анна лесная") == north
    assert own.get("/api/v1/me/").json()["name"] == "Анна Лесная"
    assert "“North” to “Анна Лесная”" in sent()[-1].body
    assert Act.objects.filter(kind="member_renamed", subject=north).count() == 2


def test_an_announcement_is_pinned_and_mailed_to_those_who_want_it(admin, north, south, sent):
    Api(south).request("PATCH", "me/", {"preferences": {"announcement": []}})
    text = "Games night <b>Friday</b>"
    pages(admin).post("/organiser/announcement/", {"text": text, "notify": "on"})
    assert "Games night &lt;b&gt;Friday" in pages(south).get("/").text
    assert Api(south).get("me/notes/").json()["announcement"]["text"] == text
    assert {mail.to[0] for mail in sent() if text in mail.body} == {admin.email, north.email}

    api = Api(admin)
    assert refusal(api.post("organiser/announcement/", {"text": " "})) == (400, "empty_text")
    api.post("organiser/announcement/", {"text": "Quietly"})
    assert (sent(), "Games night" in pages(south).get("/").text) == ([], False)
    api.post("organiser/announcement/", {"text": "A mistake", "notify": True})
    api.request("DELETE", "organiser/announcement/")
    assert (sent(), Api(south).get("me/notes/").json()["announcement"]) == ([], None)
    assert Act.objects.count() == 4
    assert len(exported(admin)["announcements"]) == 3


def test_the_weeks_count_members_matches_and_words_but_no_guest(admin, north, south, clock):
    ended = play_out(new_match(north, south, target=1))
    give_kudos(match=ended, giver=north, text="Well played")
    clock.run(weeks=1)
    new_match(north, ClubPlayer.NOVICE)
    new_match(make_player("~guest", email="", is_guest=True), ClubPlayer.NOVICE)
    clock.run(weeks=1)
    weeks = [tuple(week.values()) for week in Api(admin).get("organiser/").json()["weeks"]]
    assert weeks[-4:] == [
        ("2026-12-28", 0, 0, 0),
        ("2027-01-04", 2, 1, 1),
        ("2027-01-11", 1, 0, 0),
        ("2027-01-18", 1, 0, 0),
    ]
    charts = pages(admin).get("/organiser/").context["charts"]
    assert [chart["values"] for chart in charts] == [list(row) for row in zip(*weeks, strict=True)][
        1:
    ]
