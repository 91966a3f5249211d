import json

import pytest
from playwright.sync_api import expect

from tests.ginclub.accounts.visitors import PASSWORD, code_in, link_in
from tests.harness.browser import assert_accessible
from tests.harness.programs import eventually

pytestmark = pytest.mark.once


def test_an_account_from_sign_up_to_deletion(new_club, smtp, visit):
    def letter(number):
        found = eventually(lambda: smtp.to("ivan@example.org")[number:], what="a mail")
        return found[0].get_body(["plain"]).get_content()

    def press(name):
        page.get_by_role("main").get_by_role("button", name=name, exact=True).click()

    def look(path):
        page.goto(path)
        assert_accessible(page)

    club = new_club(EMAIL_URL=smtp.url)
    page = visit(club, locale="ru-RU", timezone_id="Asia/Omsk")
    look("/accounts/login/?next=/settings/")
    page.get_by_role("link", name="Вступить в клуб").click()
    page.get_by_label("Ваше имя за столом").fill("Иван")
    page.get_by_label("Адрес почты").fill("ivan@example.org")
    page.get_by_label("Пароль", exact=True).fill(PASSWORD)
    page.get_by_label("Показать пароль").check()
    expect(page.get_by_label("Пароль", exact=True)).to_have_attribute("type", "text")
    assert_accessible(page)
    press("Вступить в клуб")
    expect(page.get_by_label("Часовой пояс")).to_have_value("Asia/Omsk")
    assert_accessible(page)

    look("/accounts/email/")
    look(link_in(letter(0)))
    press("Подтвердить адрес")
    expect(page.get_by_text("Адрес подтверждён.")).to_be_attached()

    page = visit(club, locale="ru-RU", timezone_id="Europe/Riga")
    look("/accounts/password/reset/")
    page.goto("/accounts/login/code/?next=/settings/")
    page.get_by_label("Адрес почты").fill("ivan@example.org")
    press("Прислать код")
    page.get_by_label("Код из письма").fill(code_in(letter(1)))
    assert_accessible(page)
    press("Войти")
    press("Взять пояс с этого устройства")
    expect(page.get_by_text("Сохранено")).to_be_visible()
    expect(page.get_by_label("Часовой пояс")).to_have_value("Europe/Riga")
    with page.expect_download() as download:
        press("Скачать мои данные")
    assert json.loads(download.value.path().read_text())["account"]["name"] == "Иван"

    page.goto("/settings/tokens/")
    press("Создать токен")
    expect(page.get_by_role("button", name="Скопировать")).to_be_visible()
    assert_accessible(page)
    look("/accounts/password/change/")
    look("/settings/delete/")
    page.get_by_label("введите своё имя").fill("иван")
    press("Удалить навсегда")
    expect(page.get_by_text("Учётная запись удалена")).to_be_visible()

    # Django's admin, where the `visit` fixture would report a breach of the policy.
    page = visit(club, *club.members("anna", admin=True))
    page.goto("/admin/accounts/player/")
    page.get_by_role("link", name="anna", exact=True).click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()


def test_a_slip_scanned_in_an_apps_browser_is_carried_to_the_real_one(new_club, visit):
    club = new_club()
    [admin] = club.members("anna", admin=True)
    club.members("nina")
    scanner, phone = visit(club), visit(club)
    scanner.goto(admin.post("organiser/members/nina/help/", {"form": "slip"}).json()["url"])
    scanner.get_by_role("button", name="Enter the club").click()
    scanner.get_by_role("link", name="open the club in another browser").click()
    scanner.get_by_role("button", name="Get the link and the code").click()
    expect(scanner.get_by_role("button", name="Copy")).to_be_visible()
    assert_accessible(scanner)
    phone.goto(scanner.get_by_label("Paste this link").input_value())
    phone.get_by_role("button", name="Enter the club").click()
    expect(phone.get_by_role("link", name="Me", exact=True)).to_be_visible()
