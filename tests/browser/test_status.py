import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

pytestmark = pytest.mark.once


def test_an_admin_finds_the_status_and_what_to_mend(club, visit):
    [admin] = club.members("keeper", admin=True)
    page = visit(club, admin)
    page.goto("/")
    page.get_by_role("link", name="Me", exact=True).click()
    page.get_by_role("link", name="Club status").click()
    expect(page.locator(".row", has_text="There is no moderator.")).to_contain_text("Fault")
    assert_accessible(page)
