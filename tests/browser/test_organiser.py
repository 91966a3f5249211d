"""A volunteer starts a club of thirty from a phone, in Russian, with no shell."""

import re

import pytest
from playwright.sync_api import expect

from tests.ginclub.accounts.visitors import PASSWORD
from tests.harness.browser import assert_accessible
from tests.harness.programs import eventually
from tests.lobby.organiser.workbooks import workbook

pytestmark = pytest.mark.once

SHEET = [
    ["Клуб «Ромашка»"],
    [],
    ["№", "Почта", "Кто"],
    [1, "nina@example.org", "Нина"],
    [2, "nina2@example.org", "Нина"],
    [3, None, "Анна Петровна"],
    *([n, f"member{n}@example.org", f"Зинаида {n}"] for n in range(4, 31)),
]


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def test_thirty_members_come_in_and_hear_an_announcement(new_club, smtp, visit):
    club = new_club(EMAIL_URL=smtp.url, GINCLUB_SIGNUP="closed", GINCLUB_LANGUAGE="ru")
    link = eventually(lambda: re.search(r"/setup/start/\S+", club.log.read_text()), what="the link")
    page = visit(club, locale="ru-RU")
    page.goto(link[0])
    page.get_by_label("Ваше имя за столом").fill("Ольга")
    page.get_by_label("Адрес почты").fill("olga@example.org")
    page.get_by_label("Пароль", exact=True).fill(PASSWORD)
    press(page, "Стать владельцем")
    page.wait_for_url(lambda url: "/start/" not in url)
    page.goto("/organiser/")
    expect(page.get_by_text("С чего начать")).to_be_visible()
    assert_accessible(page)

    page.goto("/organiser/add/")
    file = {"name": "клуб.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(SHEET)}
    page.get_by_label("Таблица").set_input_files(file)
    press(page, "Проверить список")
    page.get_by_label("Столбец с именами").select_option("C: Кто")
    expect(page.get_by_text("Это имя уже есть в строке 4")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Имя в строке 5", exact=True).fill("Нина П.")
    page.get_by_role("button", name="Добавить в клуб").dblclick(delay=120)
    expect(page.get_by_text("Добавлено 30 участников")).to_be_visible()
    assert_accessible(page)
    slips = page.url
    page.go_back()
    expect(page.get_by_text("Этот список закрыт")).to_be_visible()
    page.goto(slips)

    anna = visit(club, locale="ru-RU")
    anna.goto("/in/")
    anna.get_by_label("Ваше имя").fill("анна петровна")
    anna.get_by_label("Код с листка").fill(page.locator(".short-code").inner_text())
    press(anna, "Войти в клуб")
    expect(anna.get_by_text("Вас помнит только этот браузер")).to_be_visible()

    anna.goto("/members/?q=нина")
    anna.get_by_role("link", name=re.compile("Позвать.*Нина П")).click()
    anna.locator(".go button").click()
    anna.wait_for_url("**/invitations/**")

    page.goto("/organiser/members/?q=Зинаида 7")
    for link_name in ("Зинаида 7", "Профиль и санкции", "Назначить санкцию"):
        page.get_by_role("link", name=link_name).click()
    page.locator("[name=category]").first.check()
    page.locator("[name=kind][value=ban]").check()
    page.locator("[name=text]").fill("Рассылает рекламу")
    page.locator("button.danger").click()
    page.wait_for_url(lambda url: "/sanction/" not in url)
    page.goto("/organiser/members/?q=Зинаида 7")
    expect(page.locator(".tag.bad")).to_be_visible()

    page.goto("/organiser/announcement/")
    page.get_by_label("Что сообщить всем").fill("В пятницу играем")
    press(page, "Закрепить для всех")
    expect(page.get_by_text("Объявление закреплено")).to_be_visible()
    anna.goto("/")
    expect(anna.locator("summary", has_text="В пятницу играем")).to_be_visible()

    def has_both_mails(address):
        return {"Добро", "Новости"} <= {mail["Subject"].split()[0] for mail in smtp.to(address)}

    for address in ("nina2@example.org", "member30@example.org"):
        eventually(lambda address=address: has_both_mails(address), what="the welcome and the news")
