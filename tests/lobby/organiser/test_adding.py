"""Bringing members in, by the pages, the API and the command."""

import base64
import html
import io
import json
import re
from unittest import mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from ginclub.accounts.models import Player, Ticket
from ginclub.notices.models import Notice
from lobby.organiser.newcomers import adding, checking, columns
from moderation.models import Act
from tests.ginclub.accounts.visitors import signed_in_as
from tests.harness.players import Api, make_player, pages, refusal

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
                call_command("addusers", str(file), *flags, stdout=printed)
            except SystemExit as stop:
                code = stop.code
        return code, printed.getvalue()

    return run


def send_form(browser, page, **changes):
    fields = re.findall(r'<input[^>]* name="([\w-]+)"(?: value="([^"]*)")?', page.text)
    form = {name: html.unescape(value) for name, value in fields if name != "next"}
    return browser.post("/organiser/add/confirm/", form | changes)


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
    upload = SimpleUploadedFile("list.csv", LIST.encode())
    page = pages(admin).post("/organiser/add/", {"file": upload})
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


def test_a_list_in_another_code_page_is_not_misread_in_silence(db):
    verdicts = checking.check_rows(columns.rows_in_file("José\nMüller\nAnna".encode("cp1252")))
    assert ["two alphabets" in (one.error or "") for one in verdicts] == [True, True, False]


def test_a_row_taken_since_it_was_checked_is_told_and_the_rest_are_added(admin):
    verdicts = checking.check_rows(columns.rows_in_text("anna,a@example.org\nvera\nlev"))
    make_player("Anna", email="a@example.org")
    make_player("Vera")
    done = adding.add_members(admin=admin, verdicts=verdicts)
    assert [verdict.status for verdict in done] == ["exists", "refused", "new"]


def test_rows_are_mended_or_left_out_in_the_preview(admin):
    browser = pages(admin)
    preview = browser.post("/organiser/add/", {"text": "Нина,n@example.org\nНина\nОсень\n<b>"})
    assert "<b></" not in preview.text
    still_wrong = send_form(browser, preview, **{"add": "", "name-2": "Ольга"})
    assert (still_wrong.status_code, Player.objects.count()) == (200, 1)
    assert "Nobody is added yet" in still_wrong.text
    done = send_form(browser, still_wrong, **{"add": "", "name-2": "Нина П.", "name-3": ""})
    assert {player.name for player in Player.objects.all()} == {"Ольга", "Нина", "Нина П."}
    slips = browser.get(done["Location"])
    assert "1 unmended row is left out" in slips.text
    assert [slip["name"] for slip in slips.context["slips"]] == ["Нина П."]
    assert "2 members are added" in slips.text
    assert browser.post("/organiser/add/confirm/", {"rows": "x"}).status_code == 400


def test_a_long_list_shows_its_progress(admin, monkeypatch):
    monkeypatch.setattr("lobby.organiser.pages.adding.STEP", 60)
    browser = pages(admin)
    page = browser.post("/organiser/add/", {"text": "\n".join(f"m{n}" for n in range(130))})
    for done in (60, 120):
        page = send_form(browser, page, add="")
        assert f'<progress value="{done}" max="130">' in page.text
    assert "130 members are added" in browser.get(send_form(browser, page)["Location"]).text
    assert sum(Act.objects.values_list("count", flat=True)) == Player.objects.count() - 1 == 130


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
    preview = browser.post("/organiser/add/", {"text": "Нина,nina@example.org"})
    assert re.findall(r'value="(\w+)" lang="\w+" selected', preview.text) == [offered]
    send_form(browser, preview, add="", language="ru")
    Api(admin).post("organiser/newcomers/", {"text": "Зина,z@example.org", "language": "ru"})
    assert ["Добро пожаловать" in mail.subject for mail in sent()] == [True, True]


def test_a_row_given_twice_is_not_sent_to_be_renamed(db):
    verdicts = checking.check_rows(columns.rows_in_text("Нина,n@example.org\nнина,N@example.org"))
    assert verdicts[1].error == "This repeats row 1. Leave it as it is."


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
