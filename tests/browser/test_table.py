import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.table import Fingers, Keys, fits_the_screen, version_at
from tests.harness.browser import assert_accessible, first_load
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually

pytestmark = pytest.mark.once

NEXT_STEP = "#table.mine, #table .showdown, main:not(.room) [data-match]"


def sign_up(page, name, address):
    page.locator("[name=username], [name=name]").fill(name)
    page.locator("[name=email]").fill(address)
    page.locator("[name=password1]").fill("a quiet evening of cards")
    page.get_by_role("main").get_by_role("button").last.click()


@pytest.mark.slow
def test_two_newcomers_play_five_hands_at_once_to_100(club, visit):
    host = visit(club, reduced_motion="reduce")
    host.goto("/")
    host.get_by_role("link", name="Invite a friend").click()
    sign_up(host, "Ada", "ada@example.org")
    host.get_by_role("radio", name="By link").check()
    host.get_by_role("button", name="Deal", exact=True).click()

    guest = visit(club, locale="ru-RU", reduced_motion="reduce")
    guest.goto(host.locator("#to-copy").input_value())
    guest.get_by_role("textbox").first.fill("Иван")
    guest.locator("form[action$='accept/'] button").click()
    for page in (host, guest):
        page.wait_for_url("**/matches/*/")

    # Nobody reloads: each move reaches the other screen by itself.
    playing = [host, guest]
    while playing:
        page = eventually(lambda: next((p for p in playing if p.locator(NEXT_STEP).count()), None))
        if not page.locator("#table").count():
            playing.remove(page)
        elif page.locator(".showdown").count():
            Fingers(page, at_once=True).see_showdown()
        else:
            assert fits_the_screen(page), page.locator(".play").inner_text()
            Fingers(page, at_once=True).play(badly=page is host)  # for a short match

    [match] = host.request.get("/api/v1/matches/").json()["results"]
    [game] = match["games"]
    assert (match["ended_by"], match["rules"]["hands_at_once"]) == ("score", 5)
    assert game["points"][match["winner"]] >= 100
    for seat, page in enumerate((host, guest)):
        totals = page.locator(".score-sheet tr").last.locator("td")
        expect(totals).to_have_text([str(game["totals"][s]) for s in (seat, 1 - seat)])
        assert_accessible(page)
    expect(guest.get_by_role("heading", name="Тёплые слова")).to_be_visible()


def against_a_club_player(club, visit, **options):
    [north] = club.members("north")
    terms = {"club_player": "novice", "rules": {"target": 1}}
    path = f"/matches/{north.post('invitations/', terms).json()['match']}/"
    return visit(club, north, reduced_motion="reduce", **options), path


def test_a_match_is_played_by_keyboard_and_each_move_is_announced(club, visit):
    page, path = against_a_club_player(club, visit)
    sizes = first_load(page, path)
    assert sum(sizes.values()) <= 100_000
    assert all(url.startswith(club.url) for url in sizes)

    keys, heard, checked = Keys(page), set(), set()
    while page.locator(NEXT_STEP).wait_for() or page.locator("#table").count():
        heard.add(page.locator("#announcer").inner_text())
        state = page.locator(".showdown").count(), page.locator(".hand input").count() > 0
        if state not in checked:
            checked.add(state)
            assert_accessible(page)
        keys.see_showdown() if state[0] else keys.play()
    assert any(
        re.search(r"discarded (the )?\w+ of (spades|hearts|diamonds|clubs)", h) for h in heard
    )
    assert len(checked) == 3


def test_the_table_works_as_plain_forms(club, visit):
    callers = club.members("north", "south")
    match = sit_down(*callers)
    take_turn(callers, match["id"])
    take_turn(callers, match["id"])
    page = visit(club, callers[match["turn"]], java_script_enabled=False)
    page.goto(f"/matches/{match['id']}/")
    page.get_by_role("button", name="From the stock").click()
    expect(page.get_by_text("Now discard a card").first).to_be_visible()
    card = page.locator(".slot:not(.melded) label").first
    code = card.locator(".card").get_attribute("data-card")
    card.click()
    page.get_by_role("button", name=re.compile("^Discard")).click()
    if page.get_by_role("button", name="Discard anyway").count():
        page.get_by_role("button", name="Discard anyway").click()
    expect(page.locator("#upcard .card")).to_have_attribute("data-card", code)
    take_turn(callers, match["id"])
    page.get_by_role("link", name="Refresh").click()
    expect(page.locator("#table.mine, .showdown").first).to_be_visible()


def seconds_shown(page):
    minutes, seconds = page.get_by_role("timer").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


@pytest.mark.slow
def test_a_live_table_waits_a_minute_for_a_closed_tab_and_no_longer(new_club, visit):
    club = new_club(GINCLUB_LIVE_SECONDS=20)
    members = club.members("north", "south")
    pages = [visit(club, member, reduced_motion="reduce") for member in members]
    pages[1].clock.set_system_time(datetime.now(UTC) + timedelta(minutes=10))  # a wrong clock
    for page in pages:
        page.goto("/")
    match = sit_down(*members, pace="live", on_timeout="forfeit")
    path, first = f"matches/{match['id']}/", match["turn"]
    for page in pages:
        page.goto(f"/{path}")
    leaver, stayer = pages[first], pages[1 - first]

    def state():
        return members[0].get(path).json()

    def close_and_see_it_noticed(page):
        page.close()
        expect(stayer.locator(".whereabouts")).to_have_text("not at the table")
        eventually(lambda: seconds_shown(stayer) > 20, what="the longer countdown")
        return page.context

    expect(stayer.locator(".whereabouts")).to_have_text("at the table")
    assert 0 < seconds_shown(pages[1]) <= 20
    browser = close_and_see_it_noticed(leaver)
    eventually(lambda: state()["now"] > match["deadline"], what="the first deadline to pass")

    leaver = browser.new_page()
    leaver.goto(f"/{path}")
    expect(stayer.locator(".whereabouts")).to_have_text("at the table")
    Fingers(leaver).send("button[value=pass]")
    Fingers(stayer).send("button[value=pass]")
    eventually(lambda: version_at(leaver) == version_at(stayer))

    close_and_see_it_noticed(leaver)
    expect(stayer.get_by_role("heading", name="You won the match")).to_be_visible(timeout=120_000)
    assert state()["ended_by"] == "time"
    log = members[0].get(path + "moves/").json()["results"]
    assert [entry.get("reason") for entry in log].count("reconnect") == 2


def test_a_table_recovers_from_a_dropped_connection(club, visit):
    callers = club.members("north", "south")
    match = sit_down(*callers)
    page = visit(club, callers[1 - match["turn"]])
    page.goto(f"/matches/{match['id']}/")
    club.stop()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    club.start()
    take_turn(callers, match["id"])
    expect(page.locator("#table.mine")).to_be_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()
