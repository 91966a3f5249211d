"""Two members tap once, are seated by the club, and check the deal."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import check, resign
from tests.harness.browser import assert_accessible
from tests.harness.programs import eventually

pytestmark = pytest.mark.once


def test_one_tap_brings_a_match_whose_deal_can_be_checked(club, visit):
    anna, boris = club.members("Anna", "Boris")
    page, other = visit(club, anna), visit(club, boris, locale="ru")
    page.goto("/")
    page.get_by_role("button", name="Keep me playing").dblclick()
    expect(page.get_by_text("The club will keep you in 2 matches.")).to_be_visible()
    other.goto("/me/pairing/")
    assert_accessible(other)
    other.get_by_role("radio", name="1").check()
    other.get_by_role("button", name="Подбирать мне партии").click()
    [match] = eventually(lambda: anna.get("matches/").json()["results"])
    assert boris.get("me/pairing/").json() == {"matches": 1, "paused": None}

    page.goto(f"/matches/{match['id']}/")
    page.goto("/about/")
    resign(boris, match["id"])
    assert check(page, match["id"]) == ("shared",)
    expect(page.get_by_text("That the club did not pick the decks")).to_be_visible()
    verdict, *failed = check(page, match["id"], lambda r: r["fair_deal"].update(commitment="0"))
    assert (verdict, "commitment" in failed) == ("failed", True)
    assert check(other, match["id"]) == ("nothing-kept",)
    page.goto("/club/")
    assert_accessible(page)
