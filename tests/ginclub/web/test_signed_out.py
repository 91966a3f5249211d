import pytest

from moderation.models import Complaint
from tests.harness.forms import Browser
from tests.harness.matches import new_match

SITE = "http://testserver"
WORDS = "He wrote <b>this</b> to me"
ESCAPED = "He wrote &lt;b&gt;this&lt;/b&gt; to me"


@pytest.fixture
def table(north, south):
    return new_match(north, south).get_absolute_url()


def change_password_elsewhere(player):
    player.set_password("a new long password")
    player.save()


def sign_in(browser, page):
    return browser.post(page, browser.fill_in(login="north", password="a new long password"))


def test_a_part_of_a_page_is_never_answered_with_the_sign_in_page(table, north):
    browser = Browser(north)
    change_password_elsewhere(north)
    htmx = {"HX-Request": "true", "HX-Current-URL": SITE + table}
    for path in (table, f"{table}talk/", "/turns-waiting/"):
        answer = browser.get(path, headers=htmx)
        assert (answer.status_code, answer.text) == (401, "")
        assert answer["HX-Redirect"] == f"/accounts/login/?next={table}"


def test_a_complaint_outlasts_the_trip_to_the_sign_in_page(table, north):
    browser, page = Browser(north), f"{table}complain/"
    form = browser.fill_in(reason="rudeness", text=WORDS)
    change_password_elsewhere(north)
    turned_away = browser.post(page, form, headers={"Referer": SITE + page})
    assert ESCAPED not in browser.get(turned_away["Location"]).text
    assert sign_in(browser, turned_away["Location"])["Location"] == page
    assert ESCAPED not in browser.get("/").text
    shown = browser.get(page).text
    assert ESCAPED in shown
    assert 'name="reason" value="rudeness"' in shown
    browser.post(page, browser.fill_in(reason="rudeness", text=WORDS))
    assert Complaint.objects.get().text == WORDS
    assert "data-unsent" in shown
    assert "data-unsent" not in browser.get(page).text


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("/championships/new/", {"name": WORDS}),
        ("/new/", {"partner": "name", "opponent": WORDS}),
        ("/organiser/members/south/", {"email": WORDS}),
        ("/organiser/add/confirm/", {"rows": "1\tNina\t", "name-1": WORDS}),
    ],
)
def test_a_line_or_a_mended_list_outlasts_it_too(north, south, page, fields):
    north.is_admin = True
    north.save()
    browser = Browser(north)
    form = browser.fill_in(**fields)
    change_password_elsewhere(north)
    turned_away = browser.post(page, form, headers={"Referer": SITE + page})
    assert sign_in(browser, turned_away["Location"])["Location"] == page
    assert f'value="{ESCAPED}"' in browser.get(page).text


def test_a_visitors_outdated_form_is_told_so_and_not_kept(db):
    browser, page = Browser(), "/accounts/signup/"
    browser.fill_in()
    form = Browser().fill_in(email="ivan@example.org")
    answer = browser.post(page, form, headers={"Origin": SITE, "Referer": SITE + page})
    assert (answer.status_code, "unsent" in answer.cookies) == (403, False)


def test_the_way_back_is_to_the_page_and_not_to_the_forms_address(table, north):
    browser = Browser(north)
    form = browser.fill_in()
    change_password_elsewhere(north)
    answer = browser.post(f"{table}gift/", form, headers={"Referer": SITE + table})
    assert answer["Location"] == f"/accounts/login/?next={table}"


@pytest.mark.parametrize(("origin", "kept"), [(SITE, True), ("http://elsewhere.invalid", False)])
def test_words_with_an_outdated_token_are_kept_only_from_the_clubs_own_page(
    table, north, origin, kept
):
    browser, page = Browser(north), f"{table}complain/"
    browser.fill_in()
    form = Browser().fill_in(reason="rudeness", text=WORDS)
    answer = browser.post(page, form, headers={"Origin": origin, "Referer": SITE + page})
    assert answer.status_code == (302 if kept else 403)
    assert (ESCAPED in browser.get(page).text) == kept
    assert not Complaint.objects.exists()


@pytest.mark.parametrize(("site", "status"), [("same-origin", 302), ("cross-site", 403)])
def test_a_strict_referrer_policy_makes_no_form_stale(db, site, status):
    browser, headers = Browser(), {"Origin": "null", "Sec-Fetch-Site": site}
    answer = browser.post("/language/", browser.fill_in(language="en"), headers=headers)
    assert answer.status_code == status
