"""A list as spreadsheets save it and people type it."""

import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ginclub.errors import ClubError
from lobby.organiser.newcomers.columns import rows_in_file, rows_in_text
from tests.lobby.organiser.workbooks import workbook

PEOPLE = [("Нина", ""), ("Анна Петровна", "anna@example.org"), ("Мар’яна", "m@почта.рф")]
LAYOUTS = {
    "bare": [list(one) for one in PEOPLE],
    "header": [["Имя", "Почта"], *map(list, PEOPLE)],
    "reversed": [[" E-MAIL: ", "Name"], *([email, name] for name, email in PEOPLE)],
    "reversed and bare": [[email, name] for name, email in PEOPLE],
    "vague header": [["ФИО", "Адрес"], *map(list, PEOPLE)],
    "title and no header": [["Список клуба, осень"], [], *map(list, PEOPLE)],
    "phrase and total": [["Осенний турнир"], [], *map(list, PEOPLE), ["Итого:", 3]],
    "roles and no header": [[n, "игрок", *one] for n, one in enumerate(PEOPLE)],
    "all at once": [
        ["Клуб «Ромашка»; осень, 2026", "", "", "", ""],
        ["Пишите:", "club@example.org"],
        [],
        ["№", "Фамилия", "Адрес", "Эл. почта (если есть)", "Имя"],
        *(
            [n, "Иванова", "ул. Мира, 1", f" {m or '—'} ", f" {name}"]
            for n, (name, m) in enumerate(PEOPLE)
        ),
        [4, "", "", "", ""],
    ],
}


def people_in(rows):
    return [(row.name, row.email) for row in rows]


def as_text(layout, mark):
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(layout)
    return text.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_way_of_saving_a_list_gives_the_same_people(layout):
    assert people_in(rows_in_file(workbook(LAYOUTS[layout]))) == PEOPLE
    for mark in ",;\t":
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1251"):
            content = as_text(LAYOUTS[layout], mark).encode(encoding)
            assert people_in(rows_in_file(content)) == PEOPLE, (mark, encoding)


@settings(max_examples=150)
@given(
    st.lists(
        st.text("АБВЕНРСЯЁабвеёжийнорстыьяіїє’", min_size=2, max_size=12), min_size=1, max_size=4
    ),
    st.sampled_from(["utf-8", "utf-16", "cp1251"]),
)
def test_the_shortest_list_is_read_in_its_own_encoding(names, encoding):
    people = [(f"Ан{name}", f"{n}@example.org") for n, name in enumerate(names)]
    assert people_in(rows_in_file(as_text(people, ";").encode(encoding))) == people


def test_a_list_may_be_typed_as_people_type():
    typed = "\u200eНина\n\nАнна Петровна <anna@example.org>\nМар’яна — m@почта.рф\n"
    assert people_in(rows_in_text(typed)) == PEOPLE
    assert [row.number for row in rows_in_text(typed)] == [1, 3, 4]
    assert people_in(rows_in_text("Имя\nНина\nЗина")) == [("Нина", ""), ("Зина", "")]


def test_the_list_need_not_be_on_the_first_sheet_and_a_far_cell_costs_nothing():
    far = {"A1": "Имя", "A2": "Нина", "XFD1048576": "?"}
    assert people_in(rows_in_file(workbook([], [["Осень"]], far))) == [("Нина", "")]


def zipped(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "nobody"),
        (lambda: b"name,email\n", "nobody"),
        (lambda: b"Anna Katz, Boris Lifshitz, Gleb Somov", "Row 1 seems to name several"),
        (lambda: b"a@example.org; b@example.org", "Row 1 seems to name several"),
        (lambda: b"Gleb\nAnna <a@example.org>, Boris <b@example.org>", "Row 2 seems to name"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", "Save the list as .xlsx"),
        (lambda: workbook(LAYOUTS["bare"])[:-50], "Save the list as .xlsx"),
        (lambda: zipped(10), "Save the list as .xlsx"),
        (lambda: zipped(17 << 20), "unpacks to over 16 MiB"),
        (lambda: b"a" * (4 << 20), "at most 3 MiB"),
        (lambda: b"".join(b"n%d\n" % n for n in range(5001)), "at most 5000"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(make, cause):
    with pytest.raises(ClubError) as refusal:
        rows_in_file(make())
    assert cause in refusal.value.message


@pytest.mark.parametrize(
    ("text", "people"),
    [
        (
            "Участник;Контакты\nДина;8-916-111-22-33, d@example.org",
            [("Дина", "d@example.org")],
        ),
        (
            "Дина;8-916-111-22-33, d@example.org\nИя;8-916-111-22-44, i@example.org",
            [("Дина", "d@example.org"), ("Ия", "i@example.org")],
        ),
        ("Ф. И. О. участника;Контакты\nДина;d@example.org.", [("Дина", "d@example.org")]),
        ("Имя;Почта\nДина;d@example,org", [("Дина", "d@example,org")]),
        ("Наши игроки;\nДина;d@example.org", [("Дина", "d@example.org")]),
        ("Пиковая дама 2027;\nДина;d@example.org", [("Дина", "d@example.org")]),
        (
            "Фамилия;Имя\nПетрова;Инна\nСидорова;Инна\nОрлова;Ия",
            [("Инна Петрова", ""), ("Инна Сидорова", ""), ("Ия", "")],
        ),
        (
            "1. Нина Орлова - n@example.org\n2) Ия",
            [("Нина Орлова", "n@example.org"), ("Ия", "")],
        ),
    ],
)
def test_phones_surnames_and_numbering_lose_nothing(text, people):
    assert people_in(rows_in_text(text)) == people
