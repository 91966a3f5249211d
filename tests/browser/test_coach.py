"""From a showdown to its review, worked out by a real worker, and a mistake tried again."""

import pytest
from playwright.sync_api import expect

from ginclub.accounts.models import Player
from tests.harness.browser import assert_accessible
from tests.harness.matches import new_match, play, stacked_deck
from tests.harness.reviews import NORTH, SOUTH

pytestmark = pytest.mark.once


def blunder():
    north, south = map(Player.objects.named, ("north", "south"))
    match = new_match(north, south, deck=stacked_deck(NORTH, SOUTH, "Kc Ts Ac"))
    return play(match, "pass", "pass", "draw_stock", "discard 4h", "draw_stock").pk


def test_a_player_reviews_a_hand_and_puts_a_mistake_right(club, visit):
    north, south = club.members("north", "south")
    match = club.inside(blunder)
    page = visit(club, north, locale="ru")
    assert south.post(f"matches/{match}/moves/", {"action": "knock", "card": "7c", "version": 6}).ok
    page.goto(f"/matches/{match}/")
    page.get_by_role("link", name="Разбор", exact=True).click()

    mistake = page.locator(".mistake")
    expect(mistake).to_contain_text("сразу объявляйте джин")
    expect(mistake.get_by_text("Это был джин")).to_be_hidden()
    assert_accessible(page)
    mistake.get_by_role("link", name="Переиграть").click()
    expect(page.get_by_role("button", name="Стучать")).to_be_in_viewport(ratio=1)

    for card, button, answer in (("9s", "Сбросить", "Есть ход лучше"), ("8c", "Стучать", "Верно")):
        page.locator(f"input[value='{card}']").check()
        page.get_by_role("button", name=button).click()
        expect(page.locator(".note[role=status]")).to_contain_text(answer)
    assert_accessible(page)
    page.get_by_role("link", name="Работа над ошибками").click()
    expect(page.get_by_text("Все ошибки исправлены")).to_be_visible()
