"""A visit with several hands, and the table on each kind of screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Fingers, fits_the_screen
from tests.browser.table_scenes import scenes_fixture
from tests.harness.browser import DESKTOP, PHONE, assert_accessible

pytestmark = pytest.mark.once

READERS = {"ru-RU": "Щ" * 30, "en-GB": "M" * 30}
UNDER_BARS = {"width": 360, "height": 560}
SIDEWAYS = {"width": 640, "height": 360}
SMALL_TEXT = """() => [...document.querySelectorAll("main *:not(.unseen)")]
  .filter((one) => one.checkVisibility() && parseFloat(getComputedStyle(one).fontSize) < 14)
  .flatMap((one) => [...one.childNodes].map((node) => node.nodeValue?.trim()).filter(Boolean))"""
# Controls that stick out sideways, clip their words or lie under something else.
OUT_OF_REACH = """() => [...document.querySelectorAll("main :is(.button, .tool, .grip, .strip a)")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }))
  .filter((one) => {
    one.scrollIntoView({ block: "center" });
    const { left, right, top, bottom } = one.getBoundingClientRect();
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const clips = one.matches(".button") && one.scrollWidth > one.clientWidth;
    return left < 0 || right > innerWidth || clips || !(one.closest(".slot") ?? one).contains(hit);
  })
  .map((one) => one.outerHTML)"""

scenes = scenes_fixture(
    ("visiting", "visitor", "south"),
    ("fullest", READERS["ru-RU"], "W" * 30),
    ("fullest", READERS["en-GB"], "Ж" * 30),
)


def card_width(page):
    return page.evaluate("document.querySelector('.hand .card').offsetWidth")


def test_a_visit_flows_from_hand_to_hand_and_on_to_the_next_match(scenes, visit):
    scene = scenes["visitor"]
    page, fingers = (page := scene.open(visit)), Fingers(page)
    page.evaluate("window.loadedOnce = true")
    shown = page.locator(".strip [aria-current] i")
    assert_accessible(page)

    fingers.send(".strip a:nth-child(3)")
    expect(page.locator(".task")).to_have_text("Hand 3 comes later in this turn")
    fingers.send(".idle .primary")
    fingers.press("#pile summary")
    expect(page.locator("#story .plays")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")

    fingers.send("#stock")
    card = page.locator(".slot:has(input)").last
    card.click()
    expect(page.get_by_role("button", name=re.compile("^Discard"))).to_be_visible()
    card.click()
    expect(page.get_by_text("Tap a card to discard")).to_be_visible()
    card.click()
    fingers.send(".slot:has(:checked) button")
    expect(shown).to_have_text("2")
    expect(page.locator(".strip .done")).to_have_count(1)

    partner = visit(scene.club, scene.other)
    partner.goto(page.url)
    for one in (page, partner):
        expect(one.locator(".whereabouts")).to_have_text("at the table")
    partner.close()
    expect(page.locator(".whereabouts")).to_have_count(0)

    quick = Fingers(page, at_once=True)
    while page.locator("#table.mine").count() and scene.ids[0] in page.url:
        quick.play(badly=True)
    expect(page).to_have_url(re.compile(scene.ids[1]))
    expect(page.locator(".task")).to_have_text("Hand 1: draw a card")
    assert page.evaluate("window.loadedOnce")

    on_a_phone = card_width(page)
    fingers.press("#more > summary")
    page.get_by_label("Large cards").check()
    assert card_width(page) > 1.15 * on_a_phone
    assert fits_the_screen(page)
    page.keyboard.press("Escape")
    page.set_viewport_size(DESKTOP)
    assert card_width(page) > 1.7 * on_a_phone
    expect(page.locator("#story .plays")).to_be_visible()


@pytest.mark.parametrize("locale", READERS)
def test_the_fullest_table_needs_no_scrolling(scenes, visit, locale):
    page = scenes[READERS[locale]].open(visit, locale=locale)
    fingers = Fingers(page, at_once=True)

    def fits_every_screen():
        for size in (SIDEWAYS, DESKTOP, UNDER_BARS, PHONE):
            page.set_viewport_size(size)
            assert fits_the_screen(page), size
            assert page.evaluate(SMALL_TEXT) == [], size
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        expect(page.locator(".settling")).to_have_count(0)  # until then a finger passes through
        assert page.evaluate(OUT_OF_REACH) == []
        page.evaluate("document.documentElement.style.fontSize = ''")

    assert "×2" in page.locator(".news").inner_text()
    assert page.locator(".news").evaluate("(news) => news.scrollHeight <= news.clientHeight + 1")
    fits_every_screen()
    fingers.send("#draw-stock")
    fits_every_screen()
    fingers.pick("Kd")
    fits_every_screen()
    fingers.send(".slot:has(:checked) .knock")
    fits_every_screen()
    fingers.send("button[value=knock]")
    assert page.locator(".showdown").count()
    fits_every_screen()

    page.set_viewport_size({"width": 320, "height": 640})
    fingers.press("#score > summary")
    page.locator(".score-sheet").first.wait_for()
    clipped = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length"
    assert not page.locator(".score-sheet :is(th, td), #score .panel").evaluate_all(clipped)

    page.set_viewport_size(PHONE)
    page.goto("/learn/rules/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
