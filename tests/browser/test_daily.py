"""The deal of the day, and the browser's check of it and of several hands at once."""

import random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.bots.levels import Level, choose
from games.models import Match
from games.rules.entries import write_entry
from games.rules.fair_deal import Seed, write_proof
from games.rules.position import apply, start
from games.rules.variants import Rules, write_rules
from games.rules.view import clock_move, seat_view
from tests.harness.browser import assert_accessible
from tests.harness.matches import sensible_play
from tests.harness.programs import eventually


def play_out(member, match):
    def play_on():
        seen = member.get(f"matches/{match}/").json()
        if seen["legal"]:
            member.post(f"matches/{match}/moves/", sensible_play(seen))
        return seen["status"] != "active"

    eventually(play_on, within=120, what="the match to end")


def record_of_several_hands():
    """Nobody knocks in every third hand, so that some are void."""
    seed, position, entries = Seed("secret"), start(Rules(target=150, hands_at_once=3)), []
    while not position.ended_by:
        if position.awaits_deal:
            entry = seed.next_deal(position)
        elif (view := seat_view(position, position.turn)).number % 3:
            entry = choose(Level.REGULAR, view, random.Random(0))
        else:
            entry = clock_move(view)
        position = apply(position, entry)
        entries.append(write_entry(entry))
    assert {line.winner for line in position.sheet.lines} == {None, 0, 1}
    return {
        "rules": write_rules(position.rules),
        "entries": entries,
        "fair_deal": write_proof(seed),
    }


def check(page, match, record):
    """The verdict on this record, and the findings that failed."""
    page.route("**/matches/*/record/", lambda route: route.fulfill(json=record), times=1)
    page.goto(f"/matches/{match}/check/")
    expect(page.locator(".findings")).to_be_visible()
    failed = page.locator("[data-finding]:has(.bad)").all()
    verdict = page.locator("[data-verdict]:visible").get_attribute("data-verdict")
    return verdict, *(row.get_attribute("data-finding") for row in failed)


@pytest.mark.once
def test_a_member_plays_the_deal_shares_it_and_checks_it_afterwards(club, visit):
    [member] = club.members("north")
    page = visit(club, member, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    assert_accessible(page)
    page.get_by_role("button", name="Deal the cards").dblclick()
    page.wait_for_url("**/matches/*/")
    match = member.get("daily/").json()["match"]
    play_out(member, match)

    page.goto("/daily/")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator(".toasts")).to_contain_text("Copied")
    assert (
        page.evaluate("navigator.clipboard.readText()") == member.get("daily/").json()["share_line"]
    )
    assert_accessible(page)

    club.inside(lambda: Match.objects.update(sealed_until=timezone.now()))
    record = member.get(f"matches/{match}/record/").json()
    assert check(page, match, record) == ("shared",)
    # Sound in itself, but not what this browser was promised.
    several = record_of_several_hands()
    assert check(page, match, several) == ("failed", "commitment")
    last_deal = [entry for entry in several["entries"] if entry["action"] == "deal"][-1]
    last_deal["dealer"] = 1 - last_deal["dealer"]
    assert check(page, match, several) == ("failed", "decks", "commitment")
