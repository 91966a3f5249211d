import pytest

from moderation.models import Complaint
from tests.harness.forms import Browser
from tests.harness.matches import new_match

SITE = "http://testserver"


@pytest.fixture
def table(north, south):
    return new_match(north, south).get_absolute_url()


def change_password_elsewhere(player):
    player.set_password("a new long password")
    player.save()


def test_a_part_of_a_page_is_never_answered_with_the_sign_in_page(table, north):
    browser = Browser(north)
    change_password_elsewhere(north)
    htmx = {"HX-Request": "true", "HX-Current-URL": SITE + table}
    for path in (table, f"{table}talk/", "/turns-waiting/"):
        answer = browser.get(path, headers=htmx)
        assert (answer.status_code, answer.text) == (401, "")
        assert answer["HX-Redirect"] == f"/accounts/login/?next={table}"


def test_the_way_back_is_to_the_page_and_not_to_the_forms_address(table, north):
    browser = Browser(north)
    form = browser.fill_in()
    change_password_elsewhere(north)
    answer = browser.post(f"{table}gift/", form, headers={"Referer": SITE + table})
    assert answer["Location"] == f"/accounts/login/?next={table}#unsent"


@pytest.mark.parametrize(("origin", "status"), [(SITE, 302), ("http://elsewhere.invalid", 403)])
def test_an_outdated_token_leads_back_only_from_the_clubs_own_page(table, north, origin, status):
    browser, page = Browser(north), f"{table}complain/"
    browser.fill_in()
    form = Browser().fill_in(reason="rudeness", text="He called me a snail")
    answer = browser.post(page, form, headers={"Origin": origin, "Referer": SITE + page})
    assert answer.status_code == status
    assert (answer.get("Location") == f"{page}#unsent") == (origin == SITE)
    assert ("nothing was sent" in browser.get(page).text) == (origin == SITE)
    assert not Complaint.objects.exists()


def test_a_browser_that_keeps_no_cookies_is_not_sent_round_in_silence(db):
    page, form = "/accounts/signup/", Browser().fill_in(email="ivan@example.org")
    answer = Browser().post(page, form, headers={"Origin": SITE, "Referer": SITE + page})
    assert (answer.status_code, "gone stale" in answer.text) == (403, True)


@pytest.mark.parametrize(("site", "status"), [("same-origin", 302), ("cross-site", 403)])
def test_a_strict_referrer_policy_makes_no_form_stale(db, site, status):
    browser, headers = Browser(), {"Origin": "null", "Sec-Fetch-Site": site}
    answer = browser.post("/language/", browser.fill_in(language="en"), headers=headers)
    assert answer.status_code == status
