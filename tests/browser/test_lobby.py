import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

pytestmark = pytest.mark.once

AT_A_TABLE = re.compile(r"/matches/[\w-]+/$")
KEPT = "Object.values(localStorage)"


def sign_up(page, name):
    page.get_by_label("Your name at the table").fill(name)
    page.get_by_label("Mail address").fill(f"{name}@example.org")
    page.locator("[name=password1]").fill("three of a kind")
    page.keyboard.press("Enter")


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def resign_and_read_the_proof(page):
    """The record's proof, and the note that this browser kept of the same match."""
    path = "/api/v1" + AT_A_TABLE.search(page.url)[0]
    [note] = [kept for kept in page.evaluate(KEPT) if kept.startswith('{"entropy"')]
    csrf = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    page.request.post(f"{path}moves/", data={"action": "resign"}, headers={"X-CSRFToken": csrf})
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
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
    expect(vera.locator("#unfinished .row, #past .row")).to_have_attribute("href", first_hand)

    vera.get_by_label("To 50").check()
    tap(vera, "Play a club player")
    expect(vera).to_have_url(AT_A_TABLE)
    proof, note = resign_and_read_the_proof(vera)
    assert (proof["commitment"], proof["entropy"]) == (note["commitment"], [note["entropy"], ""])

    vera.goto("/new/")
    hands, rated = vera.get_by_label("5 hands"), vera.get_by_label("A rated match")
    expect(vera.get_by_text("about 32 turns")).to_be_visible()
    expect(rated).to_be_visible()
    vera.get_by_label("Live match").check()
    expect(hands).to_be_hidden()
    vera.get_by_label("Daily match").check()
    vera.get_by_role("radio", name="To 50").check()
    expect(vera.get_by_text("about 17 turns")).to_be_visible()
    expect(vera.get_by_text("about 32 turns")).to_be_hidden()
    expect(rated).to_be_hidden()
    vera.get_by_text("More options").click()
    vera.get_by_label("Oklahoma").check()
    assert_accessible(vera)
    tap(vera, "Set up the match")
    link = vera.get_by_label("The invitation’s link").input_value()
    assert_accessible(vera)

    oleg = visit(club)
    oleg.goto(link)
    oleg.get_by_role("link", name="Sign up to play").click()
    sign_up(oleg, "oleg")
    expect(oleg.get_by_text("The first upcard sets the knock limit")).to_be_visible()
    assert_accessible(oleg)
    tap(oleg, "Sit down")
    expect(oleg).to_have_url(AT_A_TABLE)
    expect(vera).to_have_url(oleg.url)  # the host is taken there
    proof, note = resign_and_read_the_proof(oleg)
    assert (proof["commitment"], proof["entropy"][1]) == (note["commitment"], note["entropy"])


def test_the_lobby_and_the_rematch_button_follow_the_other_player(club, visit):
    north, south = club.members("north", "south")
    page = visit(club, north)
    page.goto("/")
    expect(page.get_by_text("No match is under way.")).to_be_visible()

    table = south.post("invitations/", {"public": True}).json()
    expect(page.locator("#tables")).to_contain_text("south")
    tap(page, "Find me a partner")
    expect(page).to_have_url(AT_A_TABLE)
    match = south.get(f"invitations/{table['id']}/").json()["match"]

    page.goto("/")
    south.post("invitations/", {"opponent": "north"})
    expect(page.get_by_role("heading", name="You are invited")).to_be_visible()
    assert_accessible(page)
    south.post(f"matches/{match}/moves/", {"action": "resign"})
    page.locator(f"#past #match-{match}").click()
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
    name = page.get_by_label("Their name in the club")
    name.fill("nobody")
    expect(page.locator("#suggestions a")).to_have_count(0)
    name.fill("ou")
    page.get_by_role("link", name="south").click()
    expect(name).to_have_value("south")

    late = south.post("invitations/").json()
    south.post(f"invitations/{late['id']}/withdraw/")
    for path in (late["url"], "/invitations/none/", "/lobby/past/", "/play/", "/settings/blocked/"):
        page.goto(path)
        assert_accessible(page)
