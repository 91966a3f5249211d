import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

pytestmark = pytest.mark.once

AT_A_TABLE = re.compile(r"/matches/[\w-]+/$")
KEPT = "Object.values(localStorage)"
IS_UNCOVERED = """part => {
  const box = part.getBoundingClientRect();
  return part.contains(document.elementFromPoint(box.left + 20, box.bottom - 8));
}"""


def sign_up(page, name):
    page.get_by_label("Your name at the table").fill(name)
    page.get_by_label("Mail address").fill(f"{name}@example.org")
    page.locator("[name=password1]").fill("three of a kind")
    page.keyboard.press("Enter")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def resign_and_read_the_proof(page):
    """The record's proof, and the note that this browser kept of the same match."""
    path, match = "/api/v1" + AT_A_TABLE.search(page.url)[0], page.url.split("/")[-2]
    csrf = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    page.request.post(f"{path}moves/", data={"action": "resign"}, headers={"X-CSRFToken": csrf})
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    notes = [kept for kept in page.evaluate(KEPT) if kept.startswith('{"entropy"')]
    [note] = [kept for kept in notes if match in kept]
    return page.request.get(f"{path}record/").json()["fair_deal"], json.loads(note)


def test_a_newcomer_plays_at_once_then_brings_a_friend_by_a_link(club, visit):
    vera = visit(club)
    vera.goto("/")
    assert_accessible(vera)
    vera.get_by_role("button", name="Play a club player").dblclick(delay=60)
    expect(vera).to_have_url(AT_A_TABLE)
    first_hand = AT_A_TABLE.search(vera.url)[0]
    vera.locator("#draw-stock, [value=pass]").click()
    vera.goto("/")
    assert_accessible(vera)
    vera.get_by_role("link", name="Sign up and keep them").click()
    sign_up(vera, "vera")
    expect(vera.get_by_role("link", name="New match")).to_be_visible()
    assert vera.request.get(f"/api/v1{first_hand}").ok

    vera.goto("/play/")
    vera.get_by_label("To 50").check()
    tap(vera, "Deal the cards")
    expect(vera).to_have_url(AT_A_TABLE)
    proof, note = resign_and_read_the_proof(vera)
    assert (proof["commitment"], proof["entropy"]) == (note["commitment"], [note["entropy"], ""])

    vera.goto("/new/")
    vera.get_by_label("By link").check()
    expect(vera.locator("#agreed")).to_contain_text("A friendly match to 100, 5 hands at once")
    for part in (vera.get_by_text("Change", exact=True), vera.get_by_role("button", name="Deal")):
        assert part.evaluate(IS_UNCOVERED)
    vera.get_by_text("Change", exact=True).click()
    vera.get_by_label("Time for a turn").select_option("live")
    expect(vera.locator("#agreed")).to_contain_text("to 100, live, 30 seconds a turn")
    vera.get_by_label("Time for a turn").select_option("3")
    vera.get_by_label("Length", exact=True).select_option("50")
    expect(vera.locator("#agreed")).to_contain_text("to 50, 5 hands at once, 3 days a turn")
    expect(vera.get_by_text("about 9 days of play")).to_be_visible()
    vera.get_by_text("More options").click()
    vera.get_by_label("Variant").select_option("oklahoma")
    assert_accessible(vera)
    tap(vera, "Deal")
    link = vera.get_by_label("The invitation’s link").input_value()
    assert_accessible(vera)

    oleg = visit(club)
    oleg.goto(link)
    assert oleg.get_by_role("button", name="Sit down").evaluate(IS_UNCOVERED)
    expect(oleg.locator("code")).to_be_hidden()
    oleg.get_by_text("The terms in full").click()
    expect(oleg.get_by_text("The first upcard sets the knock limit")).to_be_visible()
    assert_accessible(oleg)
    oleg.get_by_label("Your name at the table").fill("Vera")
    tap(oleg, "Sit down")
    expect(oleg.get_by_text("This name is taken")).to_be_visible()
    oleg.get_by_label("Your name at the table").fill("oleg")
    oleg.get_by_role("button", name="Sit down").dblclick(delay=60)
    expect(oleg).to_have_url(AT_A_TABLE)
    expect(vera).to_have_url(oleg.url)  # the host is taken there
    proof, note = resign_and_read_the_proof(oleg)
    assert (proof["commitment"], proof["entropy"][1]) == (note["commitment"], note["entropy"])


def test_the_lobby_and_the_rematch_button_follow_the_other_player(club, visit):
    north, south = club.members("north", "south")
    page = visit(club, north)
    page.goto("/")
    expect(page.get_by_role("button", name="Find me a partner")).to_be_visible()

    table = south.post("invitations/", {"public": True}).json()
    expect(page.get_by_role("link", name="Open tables")).to_be_visible()
    tap(page, "Find me a partner")
    expect(page).to_have_url(AT_A_TABLE)
    match = south.get(f"invitations/{table['id']}/").json()["match"]

    page.goto("/")
    south.post("invitations/", {"opponent": "north"})
    expect(page.get_by_role("heading", name="You are invited")).to_be_visible()
    assert_accessible(page)
    south.post(f"matches/{match}/moves/", {"action": "resign"})
    page.locator(f"#match-{match}").click()
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    south.post(f"matches/{match}/rematch/")
    tap(page, "Accept the rematch")
    expect(page).not_to_have_url(re.compile(match))
    expect(page).to_have_url(AT_A_TABLE)

    page.goto("/members/")
    assert_accessible(page)
    page.get_by_label("Find by name").fill("SOU")
    expect(page.locator("#found .row")).to_have_count(1)
    page.locator("#found").get_by_role("link", name="Invite").click()
    expect(page.get_by_role("radio", name="south")).to_be_checked()
    page.get_by_text("Someone else").click()
    name = page.get_by_label("Their name in the club")
    name.fill("nobody")
    expect(page.locator("#found")).to_have_text("Nobody in the club has that name.")
    name.fill("ou")
    page.locator("#found").get_by_role("radio", name="south").check()
    expect(page.locator("#agreed")).to_contain_text("A rated match")
    tap(page, "Deal")
    expect(page.get_by_text("The match starts when south sits down.")).to_be_visible()

    late = south.post("invitations/").json()
    south.post(f"invitations/{late['id']}/withdraw/")
    for path in (late["url"], "/invitations/none/", "/lobby/past/", "/play/", "/settings/blocked/"):
        page.goto(path)
        assert_accessible(page)
