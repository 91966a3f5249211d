"""The table under a clumsy finger and on a bad connection."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import Fingers
from tests.browser.table_scenes import scenes_fixture
from tests.harness.programs import eventually

pytestmark = pytest.mark.once

scenes = scenes_fixture(
    ("knock", "tapper", "north"),
    ("knock", "waiter", "south"),
    ("writing", "writer", "east"),
    ("tabs", "collector", "west"),
    ("writing", "fidget", "calm"),
    ("live", "hurried", "quick"),
    ("writing", "latecomer", "early"),
)


def tap_twice(page, selector):
    """The second tap falls on the same spot, and where it can on what has come in its place."""
    target = page.locator(selector).locator("visible=true")
    page.locator(".tap-shield, .settling").first.wait_for(state="detached")
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    # The page's clock stands still, so that a busy machine cannot stretch the gap.
    page.clock.pause_at(page.evaluate("Date.now() + 5000") / 1000)
    page.mouse.click(*spot)
    time.sleep(0.4)
    page.clock.run_for(500)
    page.mouse.click(*spot)
    page.clock.resume()


def test_two_taps_do_what_one_does(scenes, visit):
    scene = scenes["tapper"]
    page = scene.open(visit)
    page.clock.install()
    tap_twice(page, "label[for=pick-Kd]")
    expect(page.locator("#pick-Kd")).to_be_checked()
    tap_twice(page, ".confirm .knock")
    expect(page.get_by_text("Choose the melds")).to_be_visible()
    tap_twice(page, ".preview a.button")
    expect(page.locator("#pick-Kd")).to_be_checked()
    assert scene.log() == ["deal", "draw_upcard"]

    Fingers(page).send(".idle .knock, .slot:has(:checked) .knock >> visible=true")
    tap_twice(page, "button[value=knock]")
    expect(page.locator(".showdown")).to_be_visible()
    tap_twice(page, "button[name=hands]")
    tap_twice(page, "#gift")
    expect(page.locator(".news").get_by_text("You gave more time.")).to_be_visible()
    tap_twice(page, "#pile summary")
    expect(page.locator("#story")).to_be_visible()
    assert scene.log() == ["deal", "draw_upcard", "knock", "deal", "extend"]

    # The opponent's move comes just as a finger is on its way to the lobby.
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Back to the club").last).to_be_visible()
    page.locator(".tap-shield, .settling").first.wait_for(state="detached")
    page.clock.pause_at(page.evaluate("Date.now() + 5000") / 1000)
    seen = scene.other.get(f"matches/{scene.ids[0]}/").json()
    passing = {"action": "pass", "version": seen["version"]}
    scene.other.post(f"matches/{scene.ids[0]}/moves/", passing)
    eventually(lambda: page.clock.run_for(20) or page.locator("#table.mine").count())
    page.clock.run_for(600)
    expect(page.locator("button[value=pass]")).to_have_css("pointer-events", "none")
    page.clock.run_for(500)
    expect(page.locator("button[value=pass]")).to_have_css("pointer-events", "auto")


def test_a_second_tap_neither_shuts_nor_unticks(scenes, visit):
    page = scenes["fidget"].open(visit)
    page.clock.install()
    tap_twice(page, "#more > summary")
    for control, outcome in (
        ("label:has([name=large_cards])", "[name=large_cards]:checked"),
        ("[name=four_colours]", "[name=four_colours]:checked"),
        ("summary:text('Terms of the match')", "text=A match to 100."),
        ("summary:text('Resign')", "button[value=resign]"),
    ):
        page.locator(control).scroll_into_view_if_needed()
        tap_twice(page, control)
        expect(page.locator(outcome)).to_be_visible()
    assert scenes["fidget"].log() == ["deal"]


def test_a_move_made_while_the_scripts_load_is_not_missed(scenes, visit):
    scene = scenes["latecomer"]
    page, scripts = visit(scene.club, scene.reader), []
    page.route("**/table/table*.js", lambda route: scripts.append(route))  # which hangs
    page.goto(f"/matches/{scene.ids[0]}/", wait_until="commit")
    eventually(lambda: page.wait_for_timeout(20) or scripts)
    scene.other.post(f"matches/{scene.ids[0]}/moves/", {"action": "resign"})
    page.wait_for_timeout(1500)  # for a stream that opened too soon to bring the news
    scripts[0].continue_()
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()


def test_a_live_table_does_not_depend_on_its_stream(scenes, visit):
    scene = scenes["hurried"]
    page = visit(scene.club, scene.reader, reduced_motion="reduce")
    streams, path = [], f"matches/{scene.ids[0]}/"
    page.route("**/events/*", lambda route: streams.append(route))  # which hangs
    page.clock.install()
    page.goto(f"/{path}")
    page.clock.pause_at(page.evaluate("Date.now() + 1000") / 1000)

    def is_fetched(by):
        page.evaluate("document.querySelector('.play').dataset.old = ''")
        by()
        page.locator(".play[data-old]").wait_for(state="detached", timeout=5000)

    scene.other.post(f"{path}moves/", {"action": "pass", "version": 1})
    is_fetched(lambda: page.clock.run_for(8000))
    expect(page.locator("#table.mine")).to_be_visible()
    expect(page.get_by_text("The table may be out of date.")).to_be_visible()
    assert "brisk" in streams[0].request.url

    # The countdown ends before the silence is next noticed.
    page.evaluate("""async () => {
      const { dataset } = document.getElementById("countdown");
      dataset.deadline = dataset.now;
      const table = document.querySelector("script[src$='/table.js']").src;
      (await import(new URL("countdown.js", table))).runCountdown();
    }""")
    is_fetched(lambda: page.clock.run_for(2300))

    # A move gets through only as a copy.
    moves = []
    page.route("**/move/", lambda route: route.continue_() if moves else moves.append(route))
    with page.expect_request("**/move/"):
        Fingers(page, at_once=True).press("button[value=pass]")
    eventually(lambda: page.wait_for_timeout(20) or moves)
    page.clock.run_for(2500)
    expect(page.locator("#table:not(.mine)")).to_be_visible()
    is_fetched(lambda: page.clock.run_for(50))


def test_a_refresh_keeps_choices_and_an_unanswered_move_is_sent_again(scenes, visit):
    scene = scenes["waiter"]
    page, fingers = (page := scene.open(visit)), Fingers(page)

    def refresh():
        page.evaluate("document.querySelector('.play').dataset.old = ''")
        scene.other.post(f"matches/{scene.ids[0]}/gift/")
        page.locator(".play[data-old]").wait_for(state="detached")

    fingers.pick("Kd")
    refresh()
    fingers.send(".slot:has(:checked) .knock")
    page.locator("[name=melds]").last.check()
    refresh()
    expect(page.locator("[name=melds]").last).to_be_checked()

    # The first copy hangs, the second is played but its answer is lost, and the third gets through.
    sent = []

    def meddle(route):
        sent.append(time.monotonic())
        if len(sent) == 2:
            route.fetch()
            route.abort()
        elif len(sent) > 2:
            route.continue_()

    page.route("**/move/", meddle)
    page.locator("button[value=knock]").click()
    expect(page.locator("button[value=knock]")).to_have_attribute("aria-busy", "true")
    expect(page.get_by_text("No answer yet. Sending again…")).to_be_visible()
    expect(page.get_by_text("Deadwood 16 − 10 = 6", exact=True)).to_be_visible(timeout=30_000)
    expect(page.locator("#connection")).to_have_text("", use_inner_text=True)
    assert (len(sent), scene.log().count("knock")) == (3, 1)
    fingers.see_showdown()

    # A gift is no move, and yet its copies are one gift.
    sent[:] = [0]
    page.route("**/gift/", meddle)
    fingers.press("#gift")
    expect(page.locator(".news")).to_contain_text("You gave more time.")
    assert (len(sent), scene.log()[-2:]) == (3, ["deal", "extend"])

    table = re.compile(r"/\?(hand|at)=")
    page.route(table, lambda route: route.abort())
    seen = scene.other.get(f"matches/{scene.ids[0]}/").json()
    scene.other.post(
        f"matches/{scene.ids[0]}/moves/", {"action": "pass", "version": seen["version"]}
    )
    expect(page.get_by_text("The table may be out of date.")).to_be_visible()
    page.unroute(table)
    expect(page.locator("#table.mine")).to_be_visible(timeout=30_000)
    expect(page.get_by_text("The table may be out of date.")).to_be_hidden()


def test_notes_say_saved_only_of_what_is_saved(scenes, visit):
    scene = scenes["writer"]
    page = scene.open(visit)
    page.locator("#more > summary").click()
    status, notes = page.locator("#notes-saved"), page.get_by_label("Private notes")
    notes.fill("sevens")
    expect(status).to_have_text("Saved.")
    page.context.set_offline(True)
    notes.fill("sevens and hearts")
    assert status.inner_text() != "Saved."
    expect(status).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(status).to_have_text("Saved.")
    saved = scene.reader.get(f"matches/{scene.ids[0]}/notes/").json()
    assert saved == {"text": "sevens and hearts"}


def test_six_live_tabs_stall_no_seventh_and_each_hears_its_own_news(scenes, visit):
    scene = scenes["collector"]
    tabs = [scene.open(visit)]
    for match_id in scene.ids[1:]:
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(f"/matches/{match_id}/")
    seventh = tabs[0].context.new_page()
    seventh.goto("/")

    def passes_and_is_heard(number):
        path = f"matches/{scene.ids[number]}/"
        version = scene.other.get(path).json()["version"]
        scene.other.post(f"{path}moves/", {"action": "pass", "version": version})
        expect(tabs[number].locator("#table.mine")).to_be_visible()

    passes_and_is_heard(0)
    seventh.goto("about:blank")  # it held the stream
    passes_and_is_heard(2)
