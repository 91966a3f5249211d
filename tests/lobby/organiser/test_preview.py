"""The page on which a list is checked, mended and confirmed."""

import pytest

from ginclub.accounts.models import Player
from moderation.models import Act
from tests.harness.players import make_player, pages
from tests.lobby.organiser.giving import give, names, send_form, shown
from tests.lobby.organiser.workbooks import workbook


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


def test_a_draft_is_its_givers_alone(admin):
    address = give(pages(admin), "Нина").redirect_chain[-1][0]
    assert "Нина" not in pages(make_player("other", is_admin=True)).get(address).text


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


def test_every_step_adds_the_rows_as_they_were_confirmed(admin, monkeypatch):
    monkeypatch.setattr("lobby.organiser.pages.adding.STEP", 1)
    page = send_form(give(pages(admin), "Вера Полевая\nВера Полевая"), **{"name-1": "Вера"})
    assert "2 members are added" in send_form(send_form(page, add="")).text
    assert names() == {"Вера", "Вера Полевая"}


def test_whoever_is_refused_after_the_preview_is_named(admin):
    page = give(pages(admin), "Rita One,o@example.org\nRita Two,t@example.org")
    make_player("Rita Two", email="another@example.org")
    assert "Not added: Rita Two." in send_form(page, add="").text
