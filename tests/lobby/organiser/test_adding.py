"""What becomes of a list's rows, by the command, the API and the page."""

import base64
import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player, Ticket
from ginclub.notices.models import Notice
from lobby.organiser.newcomers import adding
from moderation.models import Act
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.lobby.organiser.giving import checked, give, names, send_form

LIST = """Имя;Почта
Нина;Nina@Example.ORG
нина;other@example.org
Зина;nina@example.org
Анна  Петровна;
north;north@example.org
North;
Вера;north@example.org
Модератор;
Лев;lev.example.org
;lost@example.org
मीरा;mira@xn--80a1acny.xn--p1ai
"""
EXPECTED = [
    (2, "Нина", "nina@example.org", "new", ""),
    (3, "нина", "other@example.org", "refused", "same name is in row 2"),
    (4, "Зина", "nina@example.org", "refused", "same address is in row 2"),
    (5, "Анна Петровна", None, "new", ""),
    (6, "north", "north@example.org", "exists", ""),
    (7, "North", None, "refused", "Another member has this name"),
    (8, "Вера", "north@example.org", "refused", "north already has this address"),
    (9, "Модератор", None, "refused", "the club’s own"),
    (10, "Лев", "lev.example.org", "refused", "not a mail address"),
    (11, "", "lost@example.org", "refused", "no name"),
    (12, "मीरा", "mira@почта.рф", "new", ""),
]


@pytest.fixture
def addusers(tmp_path, db):
    def run(text, *flags):
        (file := tmp_path / "list.csv").write_text(text, "utf-8")
        printed, code = io.StringIO(), 0
        with mock.patch("lobby.organiser.management.commands.addusers.prepare_data"):
            try:
                call_command("addusers", str(file), *flags, stdout=printed, stderr=io.StringIO())
            except SystemExit as stop:
                code = stop.code
        return code, printed.getvalue()

    return run


def test_the_command_the_api_and_the_page_foresee_the_same_and_write_nothing(
    addusers, admin, north
):
    code, printed = addusers(LIST, "--json", "--dry-run")
    rows = list(map(json.loads, printed.splitlines()))
    assert code == 1
    for row, (*facts, cause) in zip(rows, EXPECTED, strict=True):
        assert [row[key] for key in ("row", "name", "email", "status")] == facts
        assert cause in row["error"] if cause else "error" not in row
    for given in ({"text": LIST}, {"file": base64.b64encode(LIST.encode("utf-16")).decode()}):
        assert (
            Api(admin).post("organiser/newcomers/", given | {"dry_run": True}).json()["rows"]
            == rows
        )
    page = give(pages(admin), LIST.encode())
    assert page.context["counts"] == {"new": 3, "exists": 1, "refused": 7}
    assert all(row.get("error", row["name"]) in page.text for row in rows)
    assert (Player.objects.count(), Act.objects.count(), Notice.objects.count()) == (2, 0, 0)


def test_the_same_list_twice_adds_nobody_twice(addusers, admin, north):
    assert "3 added, 1 already in the club, 7 refused" in addusers(LIST)[1]
    again = Api(admin).post("organiser/newcomers/", {"text": LIST}).json()["rows"]
    assert [row["row"] for row in again if row["status"] == "exists"] == [2, 5, 6, 12]
    assert (Player.objects.count(), Ticket.objects.count()) == (5, 3)
    assert list(Act.objects.values_list("kind", "count")) == [(Act.Kind.MEMBERS_ADDED, 3)]
    assert addusers("Нина,nina@example.org")[0] == 0
    with pytest.raises(CommandError, match="nobody"):
        addusers("")


def test_the_command_and_the_api_ask_and_take_an_answer(addusers, admin):
    text = "Осень 2026\nКто;Чьих;Почта\nАнна;Лесная;a@example.org\nИтого;1"
    with pytest.raises(CommandError, match=r"(?s)--name.*A: Кто.*B: Чьих") as asked:
        addusers(text)
    assert asked.value.returncode == 2
    api = Api(admin)
    assert refusal(api.post("organiser/newcomers/", {"text": text})) == (400, "needs_name_columns")
    assert names() == set()
    code, printed = addusers(text, "--name", "кто", "--name", "B")
    assert (code, "1 added, 0 already in the club, 0 refused, 3 skipped" in printed) == (0, True)
    body = {"text": text, "name_columns": ["A", "B"], "email_column": "Почта"}
    answer = api.post("organiser/newcomers/", body).json()
    assert [row["status"] for row in answer["rows"]] == ["skipped", "skipped", "exists", "skipped"]
    assert (answer["email_column"], names()) == ("C", {"Анна Лесная"})


def test_a_banned_leaver_comes_back_from_a_list_with_the_ban(admin, north):
    ban = {"category": "spam", "kind": "ban", "reason": "Adverts"}
    assert Api(admin).post("moderation/players/north/sanctions/", ban).status_code == 201
    erase(pk=north.pk)
    Api(admin).post("organiser/newcomers/", {"text": f"Nina,n@example.org\nLev,{north.email}"})
    assert [Player.objects.named(name).is_banned for name in ("Nina", "Lev")] == [False, True]


def test_a_later_list_finds_the_same_people_and_no_namesake_takes_their_place(admin):
    first = "Анна Лесная,a@example.org\nБорис Речной\nВера Полевая\nГлеб\nДина"
    send_form(give(pages(admin), first), **{"name-3": "Вера", "add": ""})
    Api(admin).request("PATCH", "organiser/members/Глеб/", {"name": "Глеб Сомов"})
    make_player("stranger", email="lev@example.org", confirmed=False)
    later = {
        "Анна Лесная,": "refused",  # a namesake, since the next row has the address
        "Аня,A@example.org": "exists",
        "Муж Ани,a@example.org": "refused",
        "Борис Речной,b@example.org": "refused",
        "борис речной,": "exists",
        "Вера Полевая,": "exists",
        "Глеб,": "exists",
        "Дина,d@example.org": "exists",
        "Лев,lev@example.org": "refused",
        "Вера Полевая,v@example.org": "new",
    }
    rows = checked("\n".join(later))
    assert dict(zip(later, (row.status for row in rows), strict=True)) == later
    assert ("Анна Лесная" in rows[1].note, "no address" in rows[7].note) == (True, True)
    assert exported(Player.objects.named("Вера"))["listed_as"] == "Вера Полевая"


def test_a_row_taken_since_it_was_checked_is_told_and_the_rest_are_added(admin):
    rows = checked("anna,a@example.org\nvera,v@example.org\nlev")
    make_player("Anna", email="a@example.org")
    make_player("Vera")
    done = adding.add_members(admin=admin, rows=rows)
    assert [row.status for row in done] == ["exists", "refused", "new"]


@pytest.mark.both_databases
def test_two_lists_at_once_in_opposite_orders_both_go_through(transactional_db, monkeypatch):
    create, met = adding.create_members, threading.Barrier(2)

    def create_and_wait(players):
        for player in players:
            create([player])
            with suppress(threading.BrokenBarrierError):
                met.wait(0.5)  # for the other to hold its first name too, if it can

    def add(rows):
        with closing(connection):
            return [row.status for row in adding.add_members(admin=None, rows=rows)]

    monkeypatch.setattr(adding, "create_members", create_and_wait)
    with ThreadPoolExecutor(2) as threads:
        outcomes = threads.map(add, [checked("Anna\nVera"), checked("Vera\nAnna")])
    assert sorted(outcomes) == [["exists", "exists"], ["new", "new"]]


@pytest.mark.parametrize("body", [{}, {"text": "a", "file": "YQ=="}, {"file": "я"}])
def test_the_api_wants_one_list(admin, body):
    assert refusal(Api(admin).post("organiser/newcomers/", body)) == (400, "malformed")


def test_a_row_given_twice_is_not_sent_to_be_renamed(db):
    rows = checked("Нина,n@example.org\nнина,N@example.org")
    assert rows[1].error == "This repeats row 1. Leave it as it is."


def test_only_a_member_who_has_never_been_in_can_be_removed(admin, north):
    api = Api(admin)
    api.post("organiser/newcomers/", {"text": "Nnia"})
    pages(north)
    make_player("west", is_moderator=True)
    for name in ("north", "west"):
        assert refusal(api.request("DELETE", f"organiser/members/{name}/")) == (409, "in_use")
    assert api.request("DELETE", "organiser/members/Nnia/").status_code == 204
    assert (Player.objects.count(), Ticket.objects.count()) == (3, 0)
    assert Act.objects.first().kind == Act.Kind.MEMBER_REMOVED
