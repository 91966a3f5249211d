"""Forms as a phone sends them: tapped twice, on a slow line, and after the session has ended."""

import time

import pytest
from playwright.sync_api import expect

from ginclub.accounts.models import Player
from tests.ginclub.accounts.visitors import PASSWORD
from tests.harness.matches import sit_down

pytestmark = pytest.mark.once

WORDS = "He called me a snail"


def change_password():
    player = Player.objects.named("north")
    player.set_password(PASSWORD)
    player.save()


def tap_twice(page, button, apart):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    time.sleep(apart)
    page.mouse.click(*spot)


def slow_down(page, milliseconds):
    speed = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", speed | {"latency": milliseconds})
    return session


def sign_in(page):
    page.get_by_label("Name or mail address").fill("north")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("main").get_by_role("button", name="Sign in", exact=True).click()


def test_forms_on_a_phone(club, visit):
    north, south = club.members("north", "south")
    table = f"/matches/{sit_down(north, south)['id']}/"

    # With no script to swallow it, the second tap reaches the club while the first is on its way.
    page = visit(club, java_script_enabled=False)
    page.goto("/accounts/signup/")
    page.get_by_label("Your name at the table").fill("Ivan")
    page.get_by_label("Mail address").fill("ivan@example.org")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    line = slow_down(page, 800)
    tap_twice(page, page.get_by_role("main").get_by_role("button", name="Join the club"), apart=0.3)
    expect(page.get_by_role("link", name="Me", exact=True)).to_be_visible()
    line.detach()

    page = visit(club, north)
    page.goto(table)
    page.locator("#talk > summary").click()
    phrase, said = page.get_by_role("button", name="Good luck!"), page.locator("#talk-lines li")
    tap_twice(page, phrase, apart=0.12)
    expect(said).to_have_count(1)
    page.wait_for_timeout(700)
    assert len(north.get(f"{table[1:]}talk/").json()["results"]) == 1
    phrase.click()  # meant anew
    expect(said).to_have_count(2)

    # On a busy phone, the second tap is handled long after it was made.
    box = page.get_by_role("button", name="Nice one!").bounding_box()
    tap = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
    finger, began = page.context.new_cdp_session(page), time.time()
    for made_at in (began, began + 0.3):
        for kind in ("mousePressed", "mouseReleased"):
            finger.send("Input.dispatchMouseEvent", tap | {"type": kind, "timestamp": made_at})
        page.wait_for_timeout(900)
    expect(said).to_have_count(3)

    page.goto(f"{table}complain/")
    page.get_by_label("Mockery").check()
    page.get_by_label("Tell the moderator more").fill(WORDS)
    page.context.set_offline(True)
    with page.expect_event("framenavigated"):
        page.get_by_label("Tell the moderator more").evaluate("box => box.form.requestSubmit()")
    page.context.set_offline(False)
    page.wait_for_load_state()
    page.goto(f"{table}complain/")
    expect(page.get_by_label("Tell the moderator more")).to_have_value(WORDS)

    page.goto("/settings/notices/")
    page.get_by_label("Quiet hours").check()
    page.get_by_label("End", exact=True).fill("22:00")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist")).to_be_in_viewport()

    complaining = visit(club, north)
    complaining.goto(f"{table}complain/")
    complaining.get_by_label("Mockery").check()
    complaining.get_by_label("Tell the moderator more").fill(WORDS)
    page.goto(table)
    page.locator("#talk > summary").click()
    page.get_by_label("Your message").fill(WORDS)
    club.inside(change_password)

    south.post(f"{table[1:]}talk/", {"text": "Hello!"})  # the open table asks for it
    page.wait_for_url("**/accounts/login/**")
    expect(page.get_by_text("what you wrote is kept")).to_be_visible()
    sign_in(page)
    page.wait_for_url(f"**{table}")
    expect(page.get_by_label("Your message")).to_have_value(WORDS)
    expect(page.get_by_label("Your message")).to_be_in_viewport()

    complaining.get_by_label("Tell the moderator more").evaluate("box => box.form.requestSubmit()")
    sign_in(complaining)
    expect(complaining.get_by_label("Tell the moderator more")).to_have_value(WORDS)
    expect(complaining.get_by_label("Mockery")).to_be_checked()
    assert north.get("complaints/").json()["results"] == []

    # What the club has taken does not come back.
    complaining.get_by_label("Tell the moderator more").evaluate("box => box.form.requestSubmit()")
    complaining.wait_for_url(lambda url: not url.endswith("/complain/"))
    assert complaining.evaluate("sessionStorage.drafts") == "[]"


def test_words_outlast_a_session_in_every_kind_of_form(club, visit):
    club.members("north", admin=True)
    club.members("south")
    club.inside(change_password)
    page = visit(club)
    page.goto("/accounts/login/")
    sign_in(page)

    def send_after_the_session_has_ended(box):
        page.context.clear_cookies(name="sessionid")
        box.evaluate("box => box.form.requestSubmit()")
        expect(page.get_by_text("what you wrote is kept")).to_be_visible()
        sign_in(page)
        expect(page.get_by_text("has not been sent yet")).to_be_visible()
        assert PASSWORD not in page.evaluate("JSON.stringify(sessionStorage)")

    for path, name, words in (
        ("/championships/new/", "name", "The snail’s cup"),
        ("/settings/blocked/", "name", "south"),
        ("/organiser/announcement/", "text", WORDS),
    ):
        page.goto(path)
        box = page.locator(f"form[method=post] [name={name}]")
        box.fill(words)
        send_after_the_session_has_ended(box)
        expect(box).to_have_value(words)
        assert page.url == club.url + path

    # Signing in again in another tab outdates this one's token.
    page.context.add_cookies([{"name": "csrftoken", "value": "x" * 32, "url": club.url}])
    page.locator("[name=notify]").set_checked(False)
    box.evaluate("box => box.form.requestSubmit()")
    expect(page.get_by_text("nothing was sent")).to_be_visible()
    expect(box).to_have_value(WORDS)
    expect(page.locator("[name=notify]")).not_to_be_checked()

    # A row that was mended in the second step of adding members.
    page.goto("/organiser/add/")
    page.locator("textarea").fill("Nina, nina@example.org")
    page.get_by_role("button", name="Check the list").click()
    page.locator("main summary.row").click()
    box = page.locator("[name=name-1]")
    box.fill("Ninotchka")
    send_after_the_session_has_ended(box)
    expect(box).to_have_value("Ninotchka")
    expect(box).to_be_visible()
