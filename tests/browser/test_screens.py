"""What a player gets in half a minute on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lived_in import furnished
from tests.harness.browser import assert_accessible

pytestmark = pytest.mark.once

HEIGHT = "document.documentElement.scrollHeight"
# Whether a finger would land on it, with no scrolling and nothing lying over it.
IN_REACH = """one => {
  const { left, right, top, bottom } = one.getBoundingClientRect();
  const at = (y) => one.contains(document.elementFromPoint((left + right) / 2, y));
  return scrollY === 0 && at(top + 2) && at(bottom - 2);
}"""


def in_reach(page, selector):
    return page.locator(selector).first.evaluate(IN_REACH)


def test_play_a_matchs_end_and_the_tabs_in_both_languages(club, visit):
    anna, _nina, ended = furnished(club)
    page = visit(club, anna)
    for language, clubmate in (("en", "Tom"), ("ru", "Grace")):
        page.goto("/me/")
        if language == "ru":
            page.get_by_role("button", name="Русский").click()
            expect(page.locator("html")).to_have_attribute("lang", "ru")
        page.goto("/")
        assert page.evaluate(HEIGHT) <= 1500
        assert all(in_reach(page, f".tabbar a:nth-child({tab})") for tab in (1, 2, 3, 4))
        assert in_reach(page, "#play-all")
        assert page.locator("#daily").bounding_box()["y"] < 2 * 580
        assert_accessible(page)
        page.locator("#play-all").click()
        expect(page.locator(".room .card:not(.back)").first).to_be_in_viewport()

        page.goto("/")
        page.locator("#daily a").click()
        expect(page).to_have_url(re.compile("/daily/$"))

        page.goto("/")
        page.locator("#next [href='/new/']").click()
        page.locator(".faces label", has_text=clubmate).click()
        page.locator("main .primary").click()
        expect(page).to_have_url(re.compile("/invitations/"))
        expect(page.locator("main")).to_contain_text(clubmate)

        page.goto(ended)
        for part in (".verdict h1", "#rematch button", "#afterword .said", "#afterword .phrase"):
            assert in_reach(page, part), (language, part)

    for path in ("/", ended, "/club/", "/me/", "/members/", "/ratings/", "/players/Tom/", "/play/"):
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_newcomer_chooses_a_face_and_finds_the_club(club, visit):
    [nina, _tom] = club.members("nina", "tom")
    page = visit(club, nina)
    page.goto("/")
    assert in_reach(page, "#next .primary")
    assert in_reach(page, "[name=wish-matches]")
    page.get_by_role("link", name="Me", exact=True).click()
    page.get_by_role("link", name="Change my face").click()
    page.get_by_label("Queen, teal").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").dblclick(delay=60)
    expect(page.locator("main .face.tint-teal")).to_be_visible()
    page.get_by_role("link", name="Club", exact=True).click()
    expect(page.locator(".tabbar [aria-current]")).to_have_text("Club")
    page.get_by_role("link", name="tom").first.click()
    assert in_reach(page, "main .primary")
