"""A newcomer learns the game, plays, replays the match and checks its deal."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from games.learn.views import CHAPTERS
from games.play.moves import resign_everywhere
from ginclub.accounts.models import Player
from tests.games.review.samples import played_record, shuffle_vector
from tests.harness.browser import assert_accessible
from tests.harness.matches import take_turn

pytestmark = pytest.mark.once

# What a phone lacks when it reaches a trial over plain http.
PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"


def leave_table(page):
    """The match's id. An open table would go to the card by itself, across the test's own way."""
    page.wait_for_url(re.compile(r"/matches/[\w-]+/$"))
    match = page.url.split("/")[-2]
    page.goto("/about/")
    return match


def resign(member, match):
    version = member.get(f"matches/{match}/").json()["version"]
    assert member.post(f"matches/{match}/moves/", {"action": "resign", "version": version}).ok


def check(page, match, alter=None):
    """The verdict, and the findings that failed. `alter` changes the record on its way."""

    def tamper(route):
        record = route.fetch().json()
        alter(record)
        route.fulfill(json=record)

    if alter:
        page.route("**/matches/*/record/", tamper, times=1)
    page.goto(f"/matches/{match}/check/")
    expect(page.locator(".findings")).to_be_visible()
    failed = page.locator("[data-finding]:has(.bad)").all()
    verdict = page.locator("[data-verdict]:visible").get_attribute("data-verdict")
    return verdict, *(row.get_attribute("data-finding") for row in failed)


def swap_two_cards(record):
    deck = record["entries"][0]["deck"]
    deck[50], deck[51] = deck[51], deck[50]


def test_a_newcomer_learns_plays_a_club_player_and_checks_the_deal(club, visit):
    [anna] = club.members("Анна")
    page = visit(club, anna, locale="ru")
    page.add_init_script(PLAIN_HTTP)
    page.goto("/learn/")
    assert_accessible(page)
    page.get_by_role("link", name="за две минуты").click()
    page.get_by_text("какую карту сбросить?").click()
    expect(page.get_by_text("Останется сухостой 8")).to_be_visible()
    for chapter in CHAPTERS:
        assert_accessible(page)
        if chapter != CHAPTERS[-1]:
            with page.expect_navigation():
                page.locator("[rel=next]").click()
    with page.expect_navigation():
        page.get_by_role("link", name="Сыграть с клубным игроком").click()
    page.locator("[data-fair-deal] .button.primary").click()
    match = leave_table(page)
    resign(anna, match)

    assert check(page, match) == ("fair",)
    assert page.evaluate("crypto.subtle") is None
    assert_accessible(page)
    assert check(page, match, swap_two_cards) == ("failed", "decks")
    expect(page.get_by_role("heading", name="Проверка не пройдена")).to_be_visible()
    wrong_secret = check(page, match, lambda record: record["fair_deal"].update(secret="other"))
    assert wrong_secret == ("failed", "secret", "decks")
    # A record that agrees with itself, which only the browser's own notes can expose.
    forged = check(page, match, lambda record: record.update(played_record(target=50)))
    assert forged == ("failed", "commitment", "entropy", "program")

    vector, texts = shuffle_vector(), ["я" * (n // 2) + "a" * (n % 2) for n in range(140)]
    computed = page.evaluate(
        """async ([proof, texts]) => {
          const check = document.querySelector("script[src$='check.js']").src;
          const { deck, firstDealer, hash } = await import(new URL("shuffle.js", check));
          return [firstDealer(proof), [1, 2].map((n) => deck(proof, n).join(" ")), texts.map(hash)];
        }""",
        [vector, texts],
    )
    hashes = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    assert computed == [vector["first_dealer"], vector["decks"], hashes]


def test_two_people_each_check_the_deal_and_one_steps_through_the_replay(club, visit):
    north, south = club.members("north", "south")
    host, guest = visit(club, north), visit(club, south)
    host.goto("/new/?opponent=south")
    host.locator("[data-fair-deal] .button.primary").click()
    host.wait_for_url("**/invitations/*/")
    guest.goto(host.url)
    host.goto("/about/")  # and never goes back to the invitation
    guest.get_by_role("button", name="Sit down").click()
    match = leave_table(guest)
    while not take_turn([north, south], match)["hands"]:
        pass
    if north.get(f"matches/{match}/").json()["status"] == "active":
        resign(south, match)

    assert check(host, match) == check(guest, match) == ("fair",)
    guest.evaluate("localStorage.clear()")
    assert check(guest, match) == ("nothing-kept",)

    steps = north.get(f"matches/{match}/replay/").json()["steps"]
    with host.expect_navigation():
        host.get_by_role("link", name="Replay", exact=True).click()
    told, slider = host.locator("[data-sentence]"), host.get_by_role("slider")
    expect(slider).to_be_enabled()
    expect(host.locator(".holding:visible .card")).to_have_count(20)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        host.keyboard.press(key)
    expect(told).to_contain_text("passes on")
    expect(slider).to_have_value("1")
    slider.press("End")
    expect(slider).to_have_value(str(len(steps) - 1))
    drawn = host.locator(".holding .card").evaluate_all("all => all.map(c => c.dataset.card)")
    spreads = steps[-1]["cards"]
    groups = (g for one in spreads for g in (*one["melds"], one["laid_off"], one["loose"]))
    assert sorted(drawn) == sorted(card for group in groups for card in group)
    deadwood = [str(points) for points in reversed(steps[-1]["deadwood"])]
    expect(host.locator(".holding:visible > p > span > b")).to_have_text(deadwood)
    assert_accessible(host)

    host.get_by_role("link", name="Share the replay").click()
    host.get_by_role("button", name="Make a link").click()
    expect(host.get_by_role("button", name="Copy the link")).to_be_visible()
    link, friend = host.locator("#to-copy").input_value(), visit(club)
    friend.goto(link)
    friend.get_by_label("Next step").click()
    expect(friend.get_by_role("slider")).to_have_value("1")
    host.get_by_role("button", name="Take the link back").click()
    expect(host.get_by_text("This replay is not shared.")).to_be_visible()
    assert friend.goto(link).status == 404


def test_a_guest_checks_the_deal_and_is_called_a_guest(club, visit):
    page = visit(club)
    page.goto("/")
    page.get_by_role("button", name="Try yesterday’s deal").click()
    yesterdays = leave_table(page)
    page.goto("/play/")
    page.get_by_role("button", name="Deal the cards").click()
    practice = leave_table(page)
    club.inside(lambda: resign_everywhere(player=Player.objects.get(is_guest=True)))
    assert (check(page, yesterdays), check(page, practice)) == (("shared",), ("fair",))
    for path in ("check", "replay", "record"):
        text = page.request.get(f"/matches/{practice}/{path}/").text()
        assert "Guest" in text
        assert not re.search("~[0-9a-f]{16}", text)
