"""The hand under a finger, a mouse, the keys and a screen reader."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table import Fingers
from tests.browser.table_scenes import scenes_fixture
from tests.harness.browser import DESKTOP, assert_accessible
from tests.harness.programs import eventually, require

pytestmark = pytest.mark.once

SCREEN_READER = (
    Path(__file__).parents[2]
    / "node_modules/@guidepup/virtual-screen-reader/lib/esm/index.browser.js"
)
SORTED = "2s 3s 4s 5s 6s 7s 9h 9d 9c Ts"

scenes = scenes_fixture(
    ("drawing", "finger", "north"),
    ("drawing", "mouse", "south"),
    ("drawing", "arranger", "east"),
    ("drawing", "eager", "west"),
    ("drawing", "holder", "giver"),
    ("short", "listener", "Miriam"),
    ("short", "talker", "quiet"),
)


def card(code):
    return f".hand [data-card='{code}']"


def cards_at(page):
    read = "(cards) => cards.map((card) => card.dataset.card).join(' ')"
    return page.locator(".hand .card").evaluate_all(read)


def spot(page, selector):
    box = page.locator(selector).bounding_box()
    return {"x": box["x"] + box["width"] / 3, "y": box["y"] + box["height"] / 2}


def drag_by_mouse(page, start, end):
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=4)
    page.mouse.up()


def drag_by_finger(page, start, end):
    devtools = page.context.new_cdp_session(page)
    halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, points in [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]:
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.mark.parametrize(
    ("reader", "by", "screen"),
    [
        ("finger", drag_by_finger, {"has_touch": True}),
        ("mouse", drag_by_mouse, {"viewport": DESKTOP}),
    ],
)
def test_cards_are_dragged_into_an_order_that_lasts_and_onto_the_pile(
    scenes, visit, reader, by, screen
):
    scene = scenes[reader]
    page, saved = scene.open(visit, **screen), f"matches/{scene.ids[0]}/hands/1/order/"

    def drag(source, target):
        expect(page.locator(".settling")).to_have_count(0)
        by(page, spot(page, source), spot(page, target))

    drag(card("Ts"), "#upcard")  # no discard is owed
    assert cards_at(page) == SORTED

    page.context.set_offline(True)
    drag(card("Ts"), card("2s"))
    own = "Ts 2s 3s 4s 5s 6s 7s 9h 9d 9c"
    assert cards_at(page) == own
    page.context.set_offline(False)
    eventually(lambda: scene.reader.get(saved).json()["cards"] == own.split())
    page.reload()
    assert cards_at(page) == own

    drag("#stock", card("9d"))
    expect(page.locator(card("Th"))).to_be_visible()
    assert cards_at(page) == f"{own} Th"
    drag(card("2s"), card("3s"))
    expect(page.locator(".slot :checked")).to_have_count(0)
    drag(card("Ts"), "#upcard")
    expect(page.locator("#upcard .card")).to_have_attribute("data-card", "Ts")
    assert cards_at(page) == "3s 2s 4s 5s 6s 7s 9h 9d 9c Th"
    assert scene.log()[5:] == ["draw_stock", "discard"]


def test_news_waits_for_a_card_that_is_held(scenes, visit):
    scene = scenes["holder"]
    page = scene.open(visit)
    table, end = page.locator("#table"), spot(page, card("2s"))
    stamp = table.get_attribute("data-stamp")
    page.mouse.move(**spot(page, card("Ts")))
    page.mouse.down()
    page.mouse.move(**end, steps=4)
    with page.expect_request_finished(lambda request: "at=" in request.url):
        assert scene.other.post(f"matches/{scene.ids[0]}/gift/").ok
    page.wait_for_timeout(100)
    page.mouse.up()
    assert cards_at(page).startswith("Ts 2s")
    expect(table).not_to_have_attribute("data-stamp", stamp)
    assert cards_at(page).startswith("Ts 2s")


def test_cards_are_arranged_by_taps_by_keys_and_with_no_script(scenes, visit):
    scene = scenes["arranger"]
    plain = scene.open(visit, java_script_enabled=False)
    plain.get_by_role("link", name="Arrange my cards").click()
    plain.locator(card("2s")).click()
    for _ in range(2):
        plain.get_by_role("button", name="Move it right").click()
    plain.get_by_role("link", name="Done").click()
    expect(plain.get_by_role("button", name="From the stock")).to_be_visible()

    page = scene.open(visit)
    assert cards_at(page).startswith("3s 4s 2s 5s")
    page.keyboard.press("a")
    page.locator("label[for=pick-5s]").click()
    assert_accessible(page)
    page.get_by_role("button", name="Move it left").click()
    page.keyboard.press("Shift+ArrowLeft")
    assert cards_at(page).startswith("3s 5s 4s 2s")
    expect(page.locator("#announcer")).to_have_text("five of spades 2/10.")
    Fingers(page).send("button[name=sort]")
    assert cards_at(page) == SORTED

    page.keyboard.press("?")
    expect(page.get_by_text("Discard the chosen card")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Play by letter keys").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    expect(page.locator("[aria-busy]")).to_have_count(0, timeout=1)
    assert scene.log()[5:] == []


def test_a_card_moves_before_any_answer_and_goes_back_if_it_is_refused(scenes, visit):
    scene = scenes["eager"]
    page, held_up = scene.open(visit, reduced_motion="no-preference"), []
    page.route("**/move/", lambda route: held_up.append(route))

    def at_rest(selector):
        page.locator(selector).evaluate(
            "(card) => Promise.all(card.getAnimations().map((move) => move.finished))"
        )
        return spot(page, selector)["y"]

    def is_refused_after(press, selector, goal):
        home, there = at_rest(selector), at_rest(goal)
        press()
        assert at_rest(selector) == pytest.approx(there, abs=15)
        eventually(lambda: page.wait_for_timeout(20) or held_up)
        route = held_up.pop(0)
        route.continue_(post_data=re.sub(r"version=\d+", "version=0", route.request.post_data))
        expect(page.locator(".note.error")).to_contain_text("The table has changed")
        assert abs(at_rest(selector) - home) < abs(there - home) / 3

    is_refused_after(page.locator("#stock").click, "#stock .card:last-child", card("Ts"))
    page.unroute("**/move/")
    Fingers(page).send("#draw-stock")
    page.route("**/move/", lambda route: held_up.append(route))
    held_up.clear()
    Fingers(page).pick("Ts")
    is_refused_after(lambda: page.keyboard.press("x"), card("Ts"), "#upcard")
    assert scene.log()[5:] == ["draw_stock"]


class Listener:
    """Knows the page only by what a screen reader says of it."""

    def __init__(self, page):
        require(SCREEN_READER.exists(), "The virtual screen reader (npm ci)")
        self.page = page
        page.route("**/screen-reader.js", lambda route: route.fulfill(path=SCREEN_READER))

    def start(self):
        self.page.evaluate("""async () => {
          window.reader = (await import("/screen-reader.js")).virtual;
          await reader.start({ container: document.body });
        }""")

    def hears(self, *phrases):
        said = []

        def is_said():
            said[:] = self.page.evaluate("reader.spokenPhraseLog()")
            return all(phrase in "\n".join(said) for phrase in phrases)

        eventually(is_said, what=said)
        self.page.evaluate("reader.clearSpokenPhraseLog()")
        return "\n".join(said)

    def presses(self, key, *phrases):
        self.page.keyboard.press(key)
        return self.hears(*phrases)


def test_a_whole_match_is_played_by_ear(scenes, visit):
    scene = scenes["listener"]
    listener = Listener(page := scene.open(visit))
    listener.start()
    hand = "Your hand. two of spades in a meld."
    listener.presses(
        "s",
        "polite: Match with Miriam. You 0:0 one hand.",
        "Hand 1: take the upcard or pass. Deadline:",
        "Stock 31. Upcard ten of spades.",
        hand,
        "king of diamonds. Deadwood 10. knock at 10.",
    )
    listener.presses("p", "Hand 3: take the upcard or pass.", hand, "button, Pass")
    listener.presses("p", "Your opponent’s turn.", "Match with Miriam.", "Hand 1: take the upcard")
    assert scene.ids[1] in page.url
    listener.presses("p", "Hand 3: take the upcard or pass.")
    assert hand not in listener.presses("p", "polite: Your opponent’s turn.")

    path = f"matches/{scene.ids[1]}/"
    for _ in range(3):
        version = scene.other.get(path).json()["version"]
        scene.other.post(f"{path}moves/", {"action": "pass", "version": version})
    listener.hears("Miriam passed on ten of spades. Hand 1: draw from the stock.")
    listener.presses(
        "d",
        "New card: ten of hearts. Hand 1: discard a card. You may knock.",
        "radio, ten of hearts",
    )
    listener.presses("ArrowLeft", "radio, king of diamonds", "after this discard 10")
    listener.presses("k", "heading, Hand 1 Knock, discarding king of diamonds")
    listener.presses(
        "k",
        "Hand 1. Knock: you score",
        "Hands 2 and 3 were still open when the match ended",
        "You won the match.",
        "button, See the score sheet",
    )
    page.keyboard.press("n")
    expect(page).to_have_title(re.compile("You won the match"))


def test_half_typed_talk_holds_back_the_next_match_and_outlasts_it(scenes, visit):
    scene = scenes["talker"]
    page = scene.open(visit)
    page.clock.install()
    fingers, box = Fingers(page, at_once=True), page.get_by_label("Your message")
    fingers.press("#talk > summary")
    box.press_sequentially("Pot luck")  # P and T are keys of the table
    page.keyboard.press("Escape")
    assert scene.log() == ["deal"] * 3
    for _ in range(2):
        fingers.send("button[value=pass]")
    expect(page.locator("[data-by-itself]")).to_be_visible()
    page.clock.run_for(3000)
    expect(page.locator("[aria-busy]")).to_have_count(0, timeout=1)
    assert scene.ids[0] in page.url

    fingers.send("#next-match")
    page.goto(f"/matches/{scene.ids[0]}/")
    fingers.press("#talk > summary")
    expect(box).to_have_value("Pot luck")
