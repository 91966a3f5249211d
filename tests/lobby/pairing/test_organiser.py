import pytest

from games.clock.absences import book_absence
from lobby.members.blocks import block
from lobby.pairing import organising
from moderation.models import Act
from tests.harness.matches import new_match
from tests.harness.players import Api, make_player, pages, refusal
from tests.lobby.offers import ban
from tests.lobby.pairing.members import swept, tables, wanting

QUESTION = "Shall the club find you a partner?"


@pytest.fixture
def admin(clock, north):
    admin = make_player("admin", is_admin=True)
    new_match(admin, north)
    return admin


def ask(admin):
    return Api(admin).post("organiser/pairing/ask/").json()["asked"]


def seat(admin, first, second):
    return Api(admin).post("organiser/pairing/seat/", {"first": first, "second": second})


@pytest.mark.both_databases
def test_one_notice_asks_those_with_no_match_and_turns_nothing_on(admin, sent, clock, monkeypatch):
    monkeypatch.setattr(organising, "STEP", 2)
    idle = [make_player(name) for name in ("a", "b", "c")]
    wanting(1, "willing")
    wanting(0, "declined")
    ban(make_player("banned"))
    make_player("bot", is_program=True)
    book_absence(player=make_player("away"), days=20)
    overview = Api(admin).get("organiser/pairing/").json()
    assert overview == {"unasked": 3, "willing": ["willing"], "waiting": ["willing"]}
    assert (ask(admin), ask(admin)) == (3, 0)
    wanting(0, "c")
    mails = [mail for mail in sent() if mail.subject == QUESTION]
    assert sorted(mail.to[0] for mail in mails) == [one.email for one in idle[:2]]
    assert "/me/pairing/" in mails[0].body
    assert (swept(), Act.objects.get().count) == (["admin north"], 3)

    clock.run(days=7, seconds=1)
    assert "Keep me playing" not in pages(idle[2]).get("/").text
    assert "4 members have" in pages(admin).post("/organiser/pairing/ask/", follow=True).text
    assert "Keep me playing" in pages(idle[2]).get("/").text


def test_two_willing_members_are_seated_for_one_match_over_their_number(admin):
    wanting(1, "north", "a", "b")
    assert swept() == ["a b", "admin north"]
    assert seat(admin, " North", "@a").status_code == 201
    assert refusal(seat(admin, "north", "b")) == (409, "cannot_seat")
    wanting(3, "north")
    done = pages(admin).post("/organiser/pairing/", {"first": "north", "second": "b"}, follow=True)
    assert "north and b are seated" in done.text
    assert Act.objects.filter(kind="seated").count() == 4


def test_the_unwilling_are_not_seated_and_a_refusal_betrays_no_block(admin):
    a, b, _north = wanting(5, "a", "b", "north")
    block(player=a, other=b)
    wanting(5, "admin")
    wanting(0, "declined")
    assert refusal(seat(admin, "a", "declined")) == (409, "not_willing")
    assert refusal(seat(admin, "a", "A")) == (400, "same_member")
    assert seat(admin, "a", "nobody").status_code == 404
    blocked, playing = seat(admin, "a", "b"), seat(admin, "admin", "north")
    assert (blocked.status_code, blocked.json()) == (409, playing.json())
    assert tables() == ["admin north"]
