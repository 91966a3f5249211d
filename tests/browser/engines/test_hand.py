import re

import pytest
from playwright.sync_api import expect

from ginclub.accounts.models import Player
from tests.browser.engines.drivers import Firefox, WebKit
from tests.harness.club import Club
from tests.harness.matches import new_match, stacked_deck, take_turn
from tests.harness.programs import eventually

pytestmark = [pytest.mark.once, pytest.mark.slow]

DECK = stacked_deck("2s 3s 4s 5s 6s 7s 9h 9d 9c Kd", "Ah 3h 5h 7h Jh 2d 4d 6d 8d Qc", "Ts Qh Kc Ac")


def seat_two(club, name):
    names = f"{name}Fan", f"{name}Foe"
    members = club.members(*names)
    return *members, club.inside(lambda: new_match(*map(Player.objects.named, names), deck=DECK).pk)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.browser.engines.settings"}
    with Club(tmp_path_factory.mktemp("club"), **settings) as club:
        yield club


@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_a_hand_is_played_with_no_error_in_the_console(engine, club, tmp_path):
    with engine(tmp_path) as browser:
        player, opponent, match = seat_two(club, engine.__name__)
        table = f"{club.url}/matches/{match}/"

        def opponents_turn():
            def waiting():
                seen = opponent.get(f"matches/{match}/").json()
                return seen["turn"] == 1 and seen

            return browser.until(waiting, "the opponent's turn")

        def set_cookie(cookie):
            browser.run("document.cookie = arguments[0] + '; path=/'", cookie)

        browser.open(f"{club.url}/listener.js")  # any address of the club's will do to set cookies
        set_cookie(f"sessionid={player.session}")
        if engine is WebKit:
            set_cookie("ios-15=yes")
        browser.open(club.url)
        browser.open(table)
        browser.run("window.isSamePage = true")
        assert browser.run("return 'BroadcastChannel' in window") is (engine is Firefox)

        browser.press("button", "^Pass")
        passing = {"action": "pass", "version": opponents_turn()["version"]}
        assert opponent.post(f"matches/{match}/moves/", passing).ok
        browser.press("button", "[Ss]tock")
        browser.see("radio", "[Qq]ueen of hearts")
        browser.drag(".hand [data-card=Kd]", ".hand [data-card='2s']")
        order = f"matches/{match}/hands/1/order/"
        eventually(lambda: player.get(order).json()["cards"][:2] == ["Kd", "2s"], what="the order")
        browser.press("radio", "[Qq]ueen of hearts")
        browser.press("button", "^Discard")
        opponents_turn()
        take_turn([player, opponent], match)
        browser.press("button", "[Ss]tock")
        browser.press("link", "^Knock")
        browser.press("button", "^Knock")
        browser.see("button", "next hand")
        assert browser.run("return window.isSamePage"), "the scripts did not draw the table"
        assert browser.faults() == []

        # The listener hears every kind of fault.
        add_script = "document.head.appendChild(document.createElement('script')).src = "
        browser.run(add_script + "'/faulty.js'")
        kinds = ["logged fault", "rejected fault", "thrown fault", "missing.js", "script-src"]
        eventually(lambda: all(kind in str(browser.faults()) for kind in kinds), what=kinds)

        # A browser that is too old runs no script, and goes on by the plain forms.
        set_cookie("too-old=yes")
        browser.open(table)
        browser.run("window.isSamePage = true")
        assert browser.run("return typeof htmx") == "undefined"
        browser.see("link", "Refresh")
        browser.press("button", "next hand")
        browser.until(lambda: not browser.run("return window.isSamePage"), "a new page")
        browser.see("group", "Your hand")


def test_an_old_chrome_gets_plain_forms_and_readable_suits(club, visit):
    def forget_newer_css(route):
        answer = route.fetch()
        newer = r"@container|@supports|:is\(|:has\(|(?<![-\w])(mask|inset)\b"
        route.fulfill(response=answer, body=re.sub(newer, r"\g<0>?", answer.text()))

    player, _, match = seat_two(club, "Chrome")
    page = visit(club, player)
    page.add_init_script("document.cookie = 'too-old=yes; path=/'")
    page.route("**/*.css", forget_newer_css)
    page.goto(f"/matches/{match}/")
    with page.expect_navigation():
        page.get_by_role("button", name="Take").click()

    # A suit is one drawing, with nothing laid over it.
    king = page.get_by_role("img", name="king of diamonds")
    expect(king.locator("svg:visible use")).to_have_attribute("href", "#suit-d")
    king.click()
    with page.expect_navigation():
        page.get_by_role("link", name="Knock").first.click()
    with page.expect_navigation():
        page.get_by_role("button", name="Knock").click()
    expect(page.get_by_role("link", name="Refresh")).to_be_visible()
    assert page.evaluate("typeof htmx") == "undefined"

    assert all("script-src 'none'" in fault for fault in visit.faults)
    visit.faults.clear()
