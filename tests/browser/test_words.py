"""Two people talk at the table, and thank each other afterwards."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.matches import sit_down
from tests.harness.programs import eventually
from tests.harness.words import pass_upcard

pytestmark = pytest.mark.once

MARKUP = "<img src=x onerror=alert(1)> =1+1"


def fits(page):
    return page.evaluate(
        """() => { const { scrollWidth, scrollHeight } = document.documentElement;
                   return scrollWidth <= innerWidth && scrollHeight <= innerHeight; }"""
    )


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.get_by_role("button", name="Send").click()


def talk_at_the_table(speaker, listener):
    for page in (speaker, listener):  # each one's coming redraws both tables
        page.locator("#table[data-stamp$='seats 01']").wait_for()
    listener.evaluate("document.getElementById('table').untouched = true")
    speaker.locator("#talk summary").click()
    say(speaker, MARKUP)
    expect(speaker.get_by_label("Your message")).to_have_value("")
    expect(listener.locator("#talk-unread")).to_have_text("1")
    expect(listener.get_by_role("status").filter(has_text=MARKUP)).to_be_attached()
    assert fits(listener)
    assert_accessible(listener)

    listener.locator("#talk summary").click()
    expect(listener.locator(".conversation")).to_contain_text(MARKUP)
    expect(listener.locator("#talk-unread")).to_be_empty()
    listener.get_by_label("Your message").fill("Half a thou")
    speaker.get_by_role("button", name="Good luck!").click()
    expect(listener.locator(".conversation")).to_contain_text("Good luck!")
    expect(listener.get_by_label("Your message")).to_have_value("Half a thou")
    expect(listener.get_by_label("Your message")).to_be_focused()
    assert listener.evaluate("document.getElementById('table').untouched")

    held = []

    def hold(route):
        return held.append(route) if route.request.method == "POST" else route.continue_()

    speaker.route("**/talk/", hold)
    say(speaker, "w" * 201)
    expect(speaker.locator(".composer .sending")).to_have_css("visibility", "visible")
    held[0].continue_()
    speaker.unroute("**/talk/")
    expect(speaker.get_by_text("this has 201")).to_be_visible()
    expect(speaker.get_by_label("Your message")).to_have_value("w" * 201)
    say(speaker, "w" * 200)
    expect(listener.locator(".conversation li")).to_have_count(3)
    assert fits(listener)
    assert_accessible(listener)

    listener.get_by_role("button", name="Turn off").click()
    expect(speaker.get_by_text("prefers to play in silence")).to_be_visible()
    expect(speaker.get_by_label("Your message")).to_be_hidden()
    listener.get_by_role("button", name="Turn on").click()
    expect(speaker.get_by_label("Your message")).to_be_visible()


def thank_on_the_summary(giver, receiver):
    expect(receiver.get_by_label("Your words")).to_have_value("Half a thou")  # from the talk
    giver.get_by_label("Your words").clear()
    giver.get_by_role("button", name="Beautifully played!").click()
    box = giver.get_by_label("Your words")
    expect(box).to_have_value("Beautifully played!")
    expect(giver.get_by_role("button", name="Send warm words")).to_be_in_viewport()
    assert_accessible(giver)
    box.fill(f"Beautifully played!\n{MARKUP}")
    giver.get_by_role("button", name="Send warm words").click()

    expect(receiver.locator(".said.warm")).to_contain_text(MARKUP)
    assert receiver.locator(".said.warm .words").inner_text() == f"Beautifully played!\n{MARKUP}"
    expect(receiver.get_by_label("Your words")).to_have_value("Half a thou")
    assert_accessible(receiver)


def test_from_table_talk_to_the_afterword(club, visit):
    north, south = members = club.members("north", "south")
    match = sit_down(north, south)["id"]
    pass_upcard(members, match)
    first, second = pages = [visit(club, member) for member in members]
    for page in pages:
        page.goto(f"/matches/{match}/")
    talk_at_the_table(first, second)

    mover = pages[south.get(f"matches/{match}/").json()["turn"]]
    waiter = second if mover is first else first
    expect(waiter.locator(".your-turn")).to_be_hidden()
    version = pass_upcard(members, match)["version"]
    expect(waiter.locator(".your-turn")).to_be_visible()
    expect(mover.locator(".your-turn")).to_be_hidden()

    south.post(f"matches/{match}/moves/", {"action": "resign", "version": version})
    for page in pages:
        expect(page.get_by_role("heading", name="Warm words")).to_be_visible()
        page.wait_for_load_state()
    thank_on_the_summary(first, second)

    assert south.get("afterword/").json()["waiting"] == [match]
    second.get_by_label("Your words").click()
    eventually(lambda: not south.get("afterword/").json()["waiting"])
    second.get_by_role("button", name="Hide").click()
    expect(second.get_by_text("words are hidden")).to_be_visible()

    first.get_by_role("link", name="south").click()
    expect(first.locator("dd.authority")).to_have_text("2")
    assert_accessible(first)
