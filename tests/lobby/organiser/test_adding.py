"""Bringing members in, by the pages, the API and the command."""

import base64
import io
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from unittest import mock

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player, Ticket
from ginclub.accounts.signin.addresses import reachable_at
from ginclub.notices.models import Notice
from lobby.organiser.newcomers import adding
from lobby.organiser.newcomers.checking import check_rows
from lobby.organiser.newcomers.columns import Reading
from moderation.models import Act
from tests.ginclub.accounts.visitors import signed_in_as
from tests.harness.players import Api, exported, make_player, pages, refusal
from tests.lobby.organiser.workbooks import workbook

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


def checked(source):
    return check_rows(Reading(source).rows())


def give(browser, source):
    is_text = isinstance(source, str)
    form = {"text": source} if is_text else {"file": SimpleUploadedFile("list", source)}
    return browser.post("/organiser/add/", form, follow=True)


def send_form(page, /, **changes):
    """As a browser would, which is always sent on to a page that it can come back to."""
    form = BeautifulSoup(page.text, "html.parser").select_one("main form")
    fields = {
        one["name"]: one.get("value", "")
        for one in form.select("input:not([type=checkbox]), input[checked]")
    }
    for one in form.select("select"):
        fields[one["name"]] = (one.select_one("[selected]") or one.option)["value"]
    fields = {key: value for key, value in (fields | changes).items() if value is not None}
    answer = page.client.post(form["action"], fields, follow=True)
    assert answer.redirect_chain
    return answer


def shown(page):
    return {row.row: (row.name, row.status) for row in page.context["rows"]}


def names():
    return {player.name for player in Player.objects.filter(is_admin=False)}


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


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [
        ("Léa", "cp1252", "two alphabets"),
        ("Åsa", "cp1252", "two alphabets"),
        ("Борис Речной", "mac-cyrillic", "two alphabets"),
        ("Анна", "koi8-r", "garbled"),
    ],
)
def test_a_list_in_another_code_page_is_refused_until_it_is_chosen(admin, name, encoding, cause):
    page = give(pages(admin), f"{name}\nIvan".encode(encoding))
    assert cause in page.text
    assert "not text in utf-8" in send_form(page, encoding="utf-8").text
    send_form(send_form(page, encoding=encoding), add="")
    assert names() == {name, "Ivan"}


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


def test_the_page_asks_for_the_sheet_and_the_columns_and_adds_only_what_it_showed(admin):
    book = workbook([["Имя"], ["Лев"]], [["Лесная", "Анна", "a@example.org"]])
    page = send_form(give(pages(admin), book), add="")
    assert "several sheets" in page.text
    page = send_form(page, sheet="Sheet1")
    assert "Which column has the members’ names?" in page.text
    first = send_form(page, name="B")
    assert shown(first) == {1: ("Анна", "new")}
    assert shown(send_form(first, surname="A", add="")) == {1: ("Анна Лесная", "new")}
    latest = send_form(first, add="")
    assert ("out of date" in latest.text, names()) == (True, set())
    send_form(latest, add="")
    assert Player.objects.named("Анна Лесная").email == "a@example.org"
    assert "This list is closed" in latest.client.get(latest.redirect_chain[-1][0]).text


def test_a_list_with_nobody_to_add_stays_open(admin):
    assert "nobody to add" in send_form(give(pages(admin), "Имя,Почта\nНина,n@"), add="").text


def test_a_banned_leaver_comes_back_from_a_list_with_the_ban(admin, north):
    ban = {"category": "spam", "kind": "ban", "reason": "Adverts"}
    assert Api(admin).post("moderation/players/north/sanctions/", ban).status_code == 201
    erase(pk=north.pk)
    Api(admin).post("organiser/newcomers/", {"text": f"Nina,n@example.org\nLev,{north.email}"})
    assert [Player.objects.named(name).is_banned for name in ("Nina", "Lev")] == [False, True]


def test_a_draft_is_its_givers_alone(admin):
    address = give(pages(admin), "Нина").redirect_chain[-1][0]
    assert "Нина" not in pages(make_player("other", is_admin=True)).get(address).text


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


def test_rows_are_mended_left_out_or_taken_in_and_the_others_stay_as_they_were(admin):
    text = "Anna List\nНина,n@example.org\nНина\nОсень\n<b>\nЗоя"
    preview = give(pages(admin), text)
    assert "<b></" not in preview.text
    clash = send_form(preview, **{"add": "", "name-3": "Зоя"})
    assert ("Nobody is added yet" in clash.text, names()) == (True, set())
    assert shown(clash) == shown(preview) | {3: ("Зоя", "refused")}
    slips = send_form(clash, **{"add": "", "name-3": "Нина П.", "out-4": "on", "out-1": None})
    assert names() == {"Anna List", "Нина", "Нина П.", "Зоя"}
    assert "1 unmended row is left out" in slips.text
    assert [slip["name"] for slip in slips.context["slips"]] == ["Anna List", "Зоя", "Нина П."]
    assert "4 members are added" in slips.text


def test_a_long_list_has_pages_and_shows_its_progress(admin, monkeypatch):
    monkeypatch.setattr("lobby.organiser.pages.adding.STEP", 25)
    page = give(pages(admin), "\n".join(f"m{n}" for n in range(60)))
    page = send_form(page, **{"page": "2", "name-1": "first"})
    page = send_form(page, **{"name-60": "last", "add": ""})
    for done in (25, 50):
        assert f'<progress value="{done}" max="60">' in page.text
        page = send_form(page)
    assert "60 members are added" in page.text
    assert sum(Act.objects.values_list("count", flat=True)) == len(names()) == 60
    assert names() > {"first", "last"}


def test_welcomes_wait_for_mail_and_for_the_organisers_word(admin, settings, sent):
    settings.GINCLUB_LOCAL_MAIL, api, browser = True, Api(admin), pages(admin)
    page = give(browser, "Нина,nina@example.org\nЗина,zona@example.org\nИя,i@example.org\nЛев")
    assert "sends no mail yet" in page.text
    assert len(send_form(page, add="").context["slips"]) == 4
    mended = browser.post("/organiser/members/Зина/", {"email": "zina@example.org"}, follow=True)
    assert "The address is saved" in mended.text
    pages(Player.objects.named("Ия"))
    assert refusal(api.post("organiser/welcomes/")) == (409, "no_mail")
    assert "Send them a welcome" not in browser.get("/organiser/").text
    settings.GINCLUB_LOCAL_MAIL = False
    assert ("2 members have an address" in browser.get("/organiser/").text, sent()) == (True, [])
    assert "2 welcomes are on" in browser.post("/organiser/welcomes/", follow=True).text
    assert api.post("organiser/welcomes/").json() == {"sent": 0}
    assert sorted(mail.to[0] for mail in sent()) == ["nina@example.org", "zina@example.org"]


def test_a_mistyped_address_opens_nothing_once_it_is_mended(admin, sent):
    api = Api(admin)
    api.post("organiser/newcomers/", {"text": "Нина,nona@example.org"})
    welcome = re.search(r"/in/\S+", sent()[0].body)[0]
    api.post("organiser/members/Нина/address/", {"email": "nina@example.org"})
    for asking in ("password/reset", "login/code"):
        Client().post(f"/accounts/{asking}/", {"email": "nona@example.org"})
    assert not [mail for mail in sent() if "nona" in mail.to[0] and "Нина" in mail.body]
    assert (reachable_at("nona@example.org"), Client().post(welcome).status_code) == ([], 404)


def test_the_welcome_is_in_the_clubs_language_and_lasts_14_days(admin, settings, clock, sent):
    settings.LANGUAGE_CODE = "ru"
    text = "Нина,nina@example.org\nЗина,zina@example.org"
    Api(admin, **{"Accept-Language": "en"}).post("organiser/newcomers/", {"text": text})
    mails = sorted(sent(), key=lambda mail: mail.to)
    assert all("Добро пожаловать" in mail.subject for mail in mails)
    ninas, zinas = (re.search(r"/in/\S+", mail.body)[0] for mail in mails)
    clock.run(days=13, hours=23)
    browser = Client()
    assert (browser.get(ninas).status_code, signed_in_as(browser)) == (200, None)
    browser.post(ninas)
    assert signed_in_as(browser) == "Нина"
    assert browser.post("/settings/export/").status_code == 200
    assert (browser.get(ninas)["Location"], Client().post(ninas).status_code) == ("/", 404)
    clock.run(hours=1)
    assert Client().post(zinas).status_code == 404


@pytest.mark.parametrize("body", [{}, {"text": "a", "file": "YQ=="}, {"file": "я"}])
def test_the_api_wants_one_list(admin, body):
    assert refusal(Api(admin).post("organiser/newcomers/", body)) == (400, "malformed")


@pytest.mark.parametrize(("is_set", "offered"), [(False, "ru"), (True, "en")])
def test_a_club_with_no_language_set_welcomes_in_its_organisers(
    admin, settings, sent, is_set, offered
):
    settings.GINCLUB_LANGUAGE_IS_SET = is_set
    Player.objects.update(language="ru")
    browser = pages(admin)
    preview = give(browser, "Нина,nina@example.org")
    assert re.findall(r'value="(\w+)" lang="\w+" selected', preview.text) == [offered]
    send_form(preview, add="", language="ru")
    Api(admin).post("organiser/newcomers/", {"text": "Зина,z@example.org", "language": "ru"})
    assert ["Добро пожаловать" in mail.subject for mail in sent()] == [True, True]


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


def test_a_member_with_only_a_slip_is_not_locked_out_unawares(admin):
    Api(admin).post("organiser/newcomers/", {"text": "Nina"})
    nina, appointing = Player.objects.named("Nina"), {"name": "Nina"}
    assert "choose a password first" in pages(admin).post("/desk/moderators/", appointing).text
    assert "only the organiser could let you" in pages(nina).get("/accounts/logout/").text
    nina.set_password("a long new password")
    nina.save()
    assert "only the organiser could let you" not in pages(nina).get("/accounts/logout/").text
    assert pages(admin).post("/desk/moderators/", appointing).status_code == 302
    assert Api(admin).get("organiser/slips/").json()["results"] == []
