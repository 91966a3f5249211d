import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible

pytestmark = pytest.mark.once

# News may come at any moment after a refresh, the very next one too.
HEARS_NEWS_AS_SOON_AS_DRAWN = """async () => {
  const page = () => document.getElementById("championship");
  const next = (name) => new Promise((then) => document.addEventListener(name, then));
  const drawn = next("htmx:afterSwap");
  page().dispatchEvent(new CustomEvent("changed"));
  await drawn;
  let heard = false;
  page().addEventListener("htmx:trigger", () => (heard = true));
  page().dispatchEvent(new CustomEvent("changed"));
  if (heard) await next("htmx:afterSwap");
  return heard;
}"""


def test_founding_entering_and_a_cross_table_that_follows_the_play(club, visit):
    [admin] = club.members("organiser", admin=True)
    me, *others = club.members(*(f"player{number}" for number in range(10)))
    page = visit(club, admin)
    page.goto("/championships/new/")
    page.get_by_label("Name of the championship").fill("Winter Cup")
    page.get_by_text("Groups and terms").click()
    page.get_by_label("Most players in a group").fill("10")
    page.get_by_label("Rated matches").uncheck()
    assert_accessible(page)

    session = [cookie for cookie in page.context.cookies() if "session" in cookie["name"]]
    page.context.clear_cookies(name=session[0]["name"])
    page.get_by_role("button", name="Open the entries").click()
    page.wait_for_url("**/accounts/login/**")
    page.context.add_cookies(session)
    page.goto("/championships/new/")
    expect(page.get_by_label("Name of the championship")).to_have_value("Winter Cup")
    expect(page.get_by_label("Rated matches")).not_to_be_checked()

    page.get_by_role("button", name="Open the entries").dblclick()
    expect(page.get_by_role("heading", name="Winter Cup")).to_be_visible()
    [founded] = admin.get("championships/").json()["results"]
    path = f"championships/{founded['id']}/"

    page = visit(club, me)
    page.goto(f"/{path}")
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_text("You are entered.")).to_be_visible()
    for member in others:
        member.post(path + "entry/")
    [group] = admin.post(path + "start/").json()["stages"][0]["groups"]
    expect(page.locator("td.running")).to_have_count(90)
    assert page.evaluate(HEARS_NEWS_AS_SOON_AS_DRAWN)

    page.get_by_text("All the group’s matches").click()
    match = next(m for m in group["matches"] if set(m["players"]) == {me.name, others[0].name})
    others[0].post(f"matches/{match['id']}/moves/", {"action": "resign"})
    leader = page.locator(".standings li").first
    expect(leader.locator(".points b")).to_have_text("1")
    expect(leader).to_contain_text(me.name)
    expect(page.get_by_role("row", name=me.name).locator("td b")).to_have_text("1")
    expect(page.get_by_text("0 : 0 · by resignation")).to_be_visible()
    assert_accessible(page)

    for other in ("/championships/", "/ratings/", f"/players/{me.name}/"):
        page.goto(other)
        assert_accessible(page)
