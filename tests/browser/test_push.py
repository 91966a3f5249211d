"""The installed app in Chromium.

Chromium would subscribe at Google, so its `subscribe` alone is replaced, by one that answers
with an endpoint on loopback. What arrives there is then handed to the real service worker.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.matches import sit_down, take_turn
from tests.harness.programs import eventually

pytestmark = [pytest.mark.once, pytest.mark.whole_browser]

SUBSCRIBE = """PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (applicationServerKey !== %s) throw new Error("another key");
  localStorage.subscription = JSON.stringify(%s);
  return JSON.parse(localStorage.subscription);
};
PushManager.prototype.getSubscription = async () => JSON.parse(localStorage.subscription ?? null);
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, data }) => [title, data.path])"""
# No program can tap a notification, and only a real tap may open a window.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const tap = new NotificationEvent("notificationclick", { notification });
  tap.waitUntil = () => {};
  return new Promise((opened) => {
    clients.openWindow = opened;
    dispatchEvent(tap);
  });
}"""
SAFARI = "Object.defineProperty(navigator, 'standalone', { value: false });"
IPHONE = (
    SAFARI
    + """delete window.PushManager;
Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 });"""
)
REPLACED = """async (subscription) => {
  PushManager.prototype.getSubscription = async () => subscription;
  const change = new ExtendableEvent("pushsubscriptionchange");
  await new Promise((done) => {
    change.waitUntil = done;
    dispatchEvent(change);
  });
}"""


def deliver(page, club, data):
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("true") and registrations, what="the service worker")
    to = {"origin": club.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", to | {"data": data})


def test_push_from_the_offer_to_the_notification(new_club, push_service, visit):
    club = new_club(GINCLUB_PUSH_HOSTS=push_service.host)
    pair = club.members("north", "south")
    match = sit_down(*pair)
    player, opponent = pair[match["turn"]], pair[1 - match["turn"]]
    table, key = f"/matches/{match['id']}/", player.get("push-key/").json()["key"]
    phone = push_service.subscribe(key)
    page = visit(club, player, permissions=["notifications"])
    page.add_init_script(SUBSCRIBE % (json.dumps(key), json.dumps(phone.as_json())))
    page.add_init_script(SAFARI)  # on a Mac it has push in an ordinary tab
    offer = page.get_by_role("button", name="Notify me of my turn")

    page.goto(table)
    assert page.title().startswith("(1) ")
    expect(offer).to_have_count(0)
    page.get_by_role("button", name="Pass").click()
    expect(offer).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert not page.title().startswith("(")
    assert_accessible(page)

    iphone = visit(club, player)
    iphone.add_init_script(IPHONE)
    iphone.goto(table)
    expect(iphone.get_by_text("Add to Home Screen")).to_be_visible()
    assert iphone.evaluate("document.documentElement.scrollHeight <= innerHeight")
    # On plain http, and before iOS 16.4, the home screen would bring no push either.
    for lacking in ("serviceWorker", "userActivation"):
        other = visit(club, player)
        other.add_init_script(f"{IPHONE} delete Navigator.prototype.{lacking};")
        other.goto(table)
        expect(other.locator("[data-push]")).to_be_hidden()
        other.goto("/settings/notices/")
        expect(other.get_by_text("cannot take pushes")).to_be_visible()
        expect(other.get_by_text("Add to Home Screen")).to_be_hidden()
        other.close()
    iphone.get_by_role("button", name="Not now").click()
    iphone.reload()
    expect(iphone.get_by_text("Add to Home Screen")).to_be_hidden()
    iphone.close()

    offer.click()
    expect(page.get_by_text("A push will call you")).to_be_visible()
    page.goto("/settings/notices/")
    expect(page.get_by_text("this device", exact=True)).to_be_visible()
    assert_accessible(page)

    def shows_next_push(title):
        push = eventually(lambda: next((p for p in phone.pushes if p["title"] == title), None))
        deliver(page, club, json.dumps(push | {"headers": None}))
        eventually(lambda: page.evaluate(SHOWN) == [[title, table]], what=title)

    seen = take_turn(pair, match["id"])
    shows_next_push(f"Your turn against {opponent.name}")
    expect(page).to_have_title("(1) Notices · Gin Club")
    opponent.post(f"matches/{match['id']}/moves/", {"version": seen["version"], "action": "resign"})
    shows_next_push(f"You won the match · {opponent.name}")
    page.goto(table)
    eventually(lambda: page.evaluate(SHOWN) == [], what="the push to be dismissed")
    deliver(page, club, "not JSON")
    eventually(lambda: page.evaluate(SHOWN) == [["Gin Club", "/"]], what="something to be shown")
    assert page.context.service_workers[-1].evaluate(TAP) == f"{club.url}/"

    def is_pushed_to(subscription):
        player.post("me/test-push/")
        eventually(lambda: subscription.pushes, what="a push to the new subscription")
        assert len(player.get("me/devices/").json()["results"]) == 1

    told, silent = push_service.subscribe(key), push_service.subscribe(key)
    page.context.service_workers[-1].evaluate(REPLACED, told.as_json())
    is_pushed_to(told)
    page.evaluate("(made) => { localStorage.subscription = made }", json.dumps(silent.as_json()))
    with page.expect_response("**/me/devices/"):
        page.reload()
    is_pushed_to(silent)

    devtools = page.context.new_cdp_session(page)
    assert not devtools.send("Page.getAppManifest")["errors"]
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    page.goto(re.search(r"/mailbox/\?key=\w+", club.log.read_text())[0])
    assert_accessible(page)
    page.get_by_role("link", name="/u/").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Stop this mail?")
    assert_accessible(page)

    club.stop()
    page.goto("/")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.get_by_role("link", name="Try again")).not_to_have_css("border-radius", "0px")
    assert_accessible(page)
