"""A list as spreadsheets save it and people type it."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from ginclub.errors import ClubError
from lobby.organiser.newcomers.checking import check_rows
from lobby.organiser.newcomers.reading import Reading
from tests.lobby.organiser.workbooks import with_rows, workbook

LISTS = Path(__file__).with_name("lists")
CASES = list(map(json.loads, (LISTS / "expected.jsonl").read_text("utf-8").splitlines()))
PEOPLE = [("Нина", ""), ("Анна Петровна", "anna@example.org"), ("Мар’яна", "m@почта.рф")]
LAYOUTS = {
    "bare": [list(one) for one in PEOPLE],
    "header": [["Имя", "Почта"], *map(list, PEOPLE)],
    "reversed": [[" E-MAIL: ", "Name"], *([email, name] for name, email in PEOPLE)],
    "reversed and bare": [[email, name] for name, email in PEOPLE],
    "vague header": [["ФИО", "Адрес"], *map(list, PEOPLE)],
    "title and no header": [["Список клуба, осень"], [], *map(list, PEOPLE)],
    "phrase and total": [["Осенний турнир"], [], *map(list, PEOPLE), ["Итого:", 3]],
    "all at once": [
        ["Клуб «Ромашка»; осень, 2026", "", "", "", ""],
        ["Пишите:", "club@example.org"],
        [],
        ["№", "Разряд", "Адрес", "Эл. почта (если есть)", "Имя"],
        *(
            [n, "первый", "ул. Мира, 1", f" {m or '—'} ", f" {name}"]
            for n, (name, m) in enumerate(PEOPLE)
        ),
        [4, "", "", "", ""],
    ],
}


def people_in(source, **choices):
    reading = Reading(source, **choices)
    assert not reading.question
    return [(row.name, row.email) for row in reading.rows() if row.status == "new"]


def as_text(layout, mark):
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(layout)
    return text.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_of_saving_a_list_gives_the_same_people(layout):
    assert people_in(workbook(LAYOUTS[layout])) == PEOPLE
    for mark in ",;\t":
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251"):
            content = as_text(LAYOUTS[layout], mark).encode(encoding)
            assert people_in(content) == PEOPLE, (mark, encoding)


@settings(max_examples=150)
@given(
    st.lists(
        st.text("АБВЕНРСЯЁабвеёжийнорстыьяіїє’", min_size=2, max_size=12), min_size=1, max_size=4
    ),
    st.sampled_from(["utf-8", "utf-16", "cp1251"]),
)
def test_the_shortest_list_is_read_in_its_own_encoding(names, encoding):
    people = [(f"Ан{name}", f"{n}@example.org") for n, name in enumerate(names)]
    assert people_in(as_text(people, ";").encode(encoding)) == people


ANNA, BORIS = ("Anna Wood", "a@example.org"), ("Boris Brook", "")
ANNA_RU, BORIS_RU = ("Анна Лесная", "a@example.org"), ("Борис Речной", "")
# Each is a list with `/` for a line's end and `@` for an address, and those who are in it.
PLAIN = {
    "Google's contacts": (
        "First Name,Middle Name,Last Name,Nickname,Organization Name,Labels,E-mail 1 - Label,"
        "E-mail 1 - Value/Anna,M,Wood,Annie,Mill,* myContacts,* Home,@/Boris,,Brook,,,* myContacts",
        [ANNA, BORIS],
    ),
    "older contacts": (
        "Name,Given Name,Family Name,E-mail 1 - Value/Anna Wood,Anna,Wood,@/B. Brook,Boris,Brook,",
        [ANNA, BORIS],
    ),
    "Outlook's contacts": (
        "Title,First Name,Last Name,Home Street,E-mail Address,E-mail Type,E-mail Display Name/"
        'Ms,Anna,Wood,"1 Mill Lane/Leeds, UK",@,SMTP,Anna Wood (@)/Mr,Boris,Brook,,,,',
        [ANNA, BORIS],
    ),
    "контакты": (
        "Имя,Отчество,Фамилия,Организация,Адрес эл. почты/"
        "Анна,Петровна,Лесная,Завод,@/Борис,,Речной",
        [ANNA_RU, BORIS_RU],
    ),
    "a form": (
        "Timestamp,Email Address,Your name,Have you played?/2026-11-02,@,Anna Wood,Yes/"
        "2026-11-03,,Boris Brook,No",
        [ANNA, BORIS],
    ),
    "анкета": (
        "Отметка времени,Откуда вы о нас узнали?,Как вас зовут?,Ваша электронная почта/"
        "02.11.2026,От друга,Анна Лесная,@/03.11.2026,Из газеты,Борис Речной,нет",
        [ANNA_RU, BORIS_RU],
    ),
    "a mailing list": (
        "Email Address,First Name,Last Name,OPTIN_TIME,TAGS/"
        "@,Anna,Wood,2026-01-01,gin/,Boris,Brook",
        [ANNA, BORIS],
    ),
    "dues": (
        "Dues for 2027;;;/;;;/No.;Surname;Forename;Email;Paid/"
        "1;Wood;Anna;@;10/2;Brook;Boris;n.a.;5/"
        "3;;;;/;Total;2;;15",
        [ANNA, BORIS],
    ),
    "ведомость": (
        "Ведомость, осень/№ п.п.;Фамилия;Имя;Отчество;Телефон;E-mail/1;Лесная;Анна;П.;8 916 1;@/"
        "Новые участники/№ п.п.;Фамилия;Имя;Отчество;Телефон;E-mail/2;Речной;Борис;;;—/;;30",
        [ANNA_RU, BORIS_RU],
    ),
    "the surname twice": ("Name,Surname,Mail/Anna Wood,Wood,@/Boris,Brook,", [ANNA, BORIS]),
    "a player's name": ("Player name|Town|Email/Anna Wood|York|@/Boris Brook|Hull|", [ANNA, BORIS]),
    "only nicknames": ("Nickname,Email/Anna Wood,mailto:@/Boris Brook,-", [ANNA, BORIS]),
    "Excel's hint": ("sep=;/Name;Email/Anna Wood;@/Boris Brook;", [ANNA, BORIS]),
    "numbered": ("1\tAnna Wood\t555 0100\t@/2\tBoris Brook\t555 0101", [ANNA, BORIS]),
    "phones": (
        "Ф. И. О. участника;Контакты/Анна Лесная;8-916-111, @./Борис Речной",
        [ANNA_RU, BORIS_RU],
    ),
    "a year's title": ("Пиковая дама 2027;/Анна Лесная;@/Борис Речной;", [ANNA_RU, BORIS_RU]),
    "from a mail": ('"Anna Wood" <@>//\u200eBoris Brook', [ANNA, BORIS]),
    "from a chat": ("Наши игроки:/1. Анна Лесная — @/2) Борис Речной", [ANNA_RU, BORIS_RU]),
    "with phones, from a chat": (
        "Анна Лесная +7 (916) 123-45-67 @/Борис Речной — 555-0100/Вера 1958",
        [ANNA_RU, BORIS_RU, ("Вера 1958", "")],
    ),
    "a heading and a greeting": (
        "Monday evenings/Anna Wood,@/Tuesday evenings/Boris Brook/Best wishes",
        [ANNA, ("Tuesday evenings", ""), BORIS, ("Best wishes", "")],  # which the check refuses
    ),
    "headings in capitals": (
        "Anna Wood,@/Monday Group/Boris Brook/NEW MEMBERS/Eva List/ВТОРАЯ ГРУППА",
        [ANNA, BORIS, ("Eva List", "")],
    ),
    "names with small letters": (
        "Ban Ki-moon/Anna Wood,@/Мамед Алиев оглы",
        [("Ban Ki-moon", ""), ANNA, ("Мамед Алиев оглы", "")],
    ),
    "an office after a comma": (
        "Name;Email/Anna Wood, Treasurer;/Boris, chair;",
        [("Anna Wood, Treasurer", ""), ("Boris, chair", "")],
    ),
    "a title and a signature": (
        "Spring Cup//Anna Wood,@/Boris Brook/Jan van Dam//Olga Hill",
        [ANNA, BORIS, ("Jan van Dam", "")],
    ),
    "empty rows throughout": (
        "Vera//Anna Wood,@//Boris Brook//John Dale jr",
        [("Vera", ""), ANNA, BORIS, ("John Dale jr", "")],
    ),
    "surnames first": ('Name,Email/"Wood, Anna",@/"Brook, Boris",', [ANNA, BORIS]),
    "from Outlook's mail": ('"Wood, Anna" <@>/"Brook, Boris"', [ANNA, BORIS]),
    "a couple among others": (
        "Name;Email/Anna Wood;@/Vera, Gleb;",
        [ANNA, ("Vera, Gleb", "")],
    ),
    "first names alone": ("First name,Town,Email/Anna,York,@", [("Anna", "a@example.org")]),
    "typed two ways": (
        "Anna Wood @/Boris Brook,/Vera, v@example.org",
        [ANNA, BORIS, ("Vera", "v@example.org")],
    ),
    "mistyped": (
        "Имя;Почта/Дина;d@example,org/Ия;i ya@example.org",
        [("Дина", "d@example,org"), ("Ия", "i ya@example.org")],
    ),
}
DOUBTFUL = {
    "Anna,Wood,@/Boris,Brook,": "name_columns",
    "1,игрок,Анна,@/2,игрок,Борис,": "name_columns",
    "Anna Katz, Boris Lifshitz, Gleb Somov": "name_columns",
    "Gleb/Anna <@>, Boris <b@example.org>": "name_columns",
    "Имя/Лесная, Анна/Речной, Борис": "name_columns",
    "Name,,Email/Anna,Wood,@": "name_columns",
    "Name,Second name,Email/Anna,Wood,@": "name_columns",
    "Title,Forename,Family,E-mail/Mrs,Anna,Wood,@": "name_columns",
    "Фамилия;Зовут;Почта/Лесная;Анна;@": "name_columns",
    "Team name,Captain,Email/Aces,Anna,@": "name_columns",
    "Город;Почта/Тверь;@": "name_columns",
    "Players/1,Anna,York/2,Boris,Hull": "name_columns",
    "Name,Email,,Reserves/Anna,@,,Vera": "name_columns",
    "Имя;Фамилия/Анна;Лесная/Фамилия;Имя/Речной;Борис": "name_columns",
    "Name,Invited by/Anna,@": "email_column",
    "Name,Email,Email 2/Anna,@,/Boris,,b@example.org": "email_column",
    "Anna,@,b@example.org": "email_column",
}


def typed(text):
    return re.sub(r"(?<!\w)@", "a@example.org", text.replace("/", "\n"))


@pytest.mark.parametrize("kind", PLAIN)
def test_an_ordinary_list_needs_no_answer_and_every_row_is_told(kind):
    text, people = PLAIN[kind]
    assert people_in(typed(text)) == people
    reading = Reading(typed(text))
    assert {row.number for row in reading.rows()} | {reading.heading_row} >= {*reading.table.rows}


@pytest.mark.parametrize("text", DOUBTFUL)
def test_any_doubt_is_asked_about(text):
    assert Reading(typed(text)).question == DOUBTFUL[text]


ANSWERS = {
    "form-answers.csv": [{"name_columns": ["what should we call you"]}],
    "side-by-side.csv": [
        {"name_columns": ["a"], "email_column": "B"},
        {"name_columns": ["D"], "email_column": "E"},
    ],
    "western-code-page.csv": [{"encoding": "windows-1252"}],
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_lists_that_organisers_have(case, db):
    content = (LISTS / case["file"]).read_bytes()
    if case["file"] == "stray-quote.csv":
        with pytest.raises(ClubError) as refusal:
            Reading(content)
        assert "quotation mark in row 2" in refusal.value.message
        return
    if case["may_ask"] and not (reading := Reading(content)).question:
        assert all("two alphabets" in row.error for row in check_rows(reading.rows()))
    found = [one for said in ANSWERS.get(case["file"], [{}]) for one in people_in(content, **said)]
    assert [[name, email or None] for name, email in found] == case["members"]


def test_a_contact_card_is_not_taken_for_a_list():
    with pytest.raises(ClubError) as refusal:
        Reading(typed("BEGIN:VCARD/VERSION:3.0/FN:Anna Wood/EMAIL:@/END:VCARD").encode())
    assert "as CSV" in refusal.value.message


def test_addusers_does_not_deny_the_addresses_that_it_reads(db, tmp_path, monkeypatch):
    monkeypatch.setattr("lobby.organiser.management.commands.addusers.prepare_data", lambda: None)
    (file := tmp_path / "list.txt").write_text("Anna Wood <a@example.org>")
    printed = io.StringIO()
    call_command("addusers", str(file), "--dry-run", stdout=printed, stderr=printed)
    assert "Addresses: only those beside a name." in printed.getvalue()


def test_unknown_headings_are_named_or_told_as_skipped():
    text = typed("Nachname;Vorname;Kontakt/Wood;Anna;@")
    assert people_in(text, name_columns=["Vorname", "A"], email_column="Kontakt") == [ANNA]
    assert people_in(text, name_columns=["B", "Nachname"], email_column="") == [("Anna Wood", "")]
    with pytest.raises(ClubError) as refusal:
        Reading(text, name_columns=["Name"])
    assert "B: Vorname" in refusal.value.message


@pytest.mark.parametrize("file", ["hidden.xls", "hidden.ods", "hidden-strict.xlsx"])
def test_each_kind_of_workbook_tells_its_hidden_rows_and_keeps_its_hidden_sheet(file):
    reading = Reading((LISTS / file).read_bytes())
    assert (reading.question, reading.sheets) == ("", ["Клуб"])
    assert [(row.number, row.name, row.error[12:18]) for row in reading.rows()] == [
        (1, "Клуб «Ромашка»", "a titl"),
        (4, "Анна Лесная", ""),  # with _x000D_ after it in the .xlsx
        (5, "Глеб Ушедший", "hidden"),
        (6, "Борис Речной", ""),
        (7, "Итого 3", "a tota"),
    ]


def test_a_sheet_is_chosen_only_if_no_other_has_a_list():
    assert people_in(workbook([], [["Осень"]], {"C3": "Имя", "C4": "Нина"})) == [("Нина", "")]
    two = workbook([["Имя"], ["Нина"]], {"B2": "Зина", "C2": "z@example.org"})
    assert (Reading(two).question, Reading(two).answers) == ("sheet", ["Sheet", "Sheet1"])
    second = Reading(two, sheet="sheet1")
    assert (second.name_columns, second.email_column, second.rows()[0].number) == (["B"], "C", 2)


def test_empty_cells_cost_nothing():
    assert people_in(with_rows((b"<row>" + b"<c/>" * 1000 + b"</row>") * 100)) == [("Anna", "")]


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "nobody"),
        (lambda: b"name,email\n", "nobody"),
        (lambda: b'"Anna\nBoris\nVera', "quotation mark in row 1"),
        (lambda: b'Name,Note\nAnna,"tall\nBoris,6 ft 2"\nVera,', "quotation mark in row 2"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "Save the list as .xlsx"),
        (lambda: b"%PDF-1.7\0", "Save the list as .xlsx"),
        (lambda: workbook(LAYOUTS["bare"])[:-50], "Save the list as .xlsx"),
        (zipped, "Save the list as .xlsx"),
        (lambda: workbook({"A1": "Anna", "XFD1048576": "?"}), "too many cells"),
        (lambda: workbook({"A1": "Anna", "CA1000000": "?"}), "too many cells"),
        (lambda: b"a," * 300 + b"Boris", "too many cells"),
        (lambda: b"a" * (4 << 20), "at most 3 MiB"),
        (lambda: b"".join(b"n%d\n" % n for n in range(5001)), "at most 5000"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(ClubError) as refusal:
        Reading(make())
    assert cause in refusal.value.message


@pytest.mark.both_databases
def test_a_list_at_the_limit_is_read_and_checked(db):
    rows = Reading("Name\n" + "".join(f"n{n} n{n}@example.org\n" for n in range(5000))).rows()
    assert [row.status for row in check_rows(rows)] == ["new"] * 5000


def test_a_second_list_alongside_is_named_as_not_read():
    reading = Reading("Name,Phone,,Also\nAnna,home,,Boris\n", name_columns=["A"], email_column="")
    assert reading.unread() == ["D: Also"]


def test_a_phrase_among_the_members_is_refused_and_not_passed_over(db):
    text = "Name,Email\nTuesday evenings,\nBoris brook,\nVera field,v@example.org\ngleb hill,"
    rows = check_rows(Reading(text).rows())
    assert [row.status for row in rows] == ["refused", "refused", "new", "new"]
    assert "may be a heading" in rows[1].error
