"""Every page of permissions.txt, in Russian on a phone, with text at 100% and at 200%."""

from pathlib import Path

import pytest

from ginclub.accounts.models import Player
from lobby.championships.actions.entering import enter
from lobby.championships.actions.stages import start_now
from tests.harness.club import Member
from tests.harness.players import make_player, pages
from tests.harness.scene import set_scene
from tests.lobby.championships.cup import Cup
from tests.test_permissions import table

pytestmark = [pytest.mark.once, pytest.mark.slow]

PASSWORD = "a long password"
OTHERS_DESIGN = ("/api/", "/admin/")
NOT_PAGES = {
    "/healthz",
    "/manifest.webmanifest",
    "/service-worker.js",
    "/turns-waiting/",
    "/next-commitment/",
    "/matches/{ended}/record/",
    "/matches/{ended}/tally/",
}
# What the paths of permissions.txt do not reach.
MORE = {
    "/championships/{own_group}/": "north",
    "/matches/{ended}/": "north",
    "{list_to_check}": "admin",
    "/setup/club/": "admin",
    "/setup/": "admin",
    "/setup/mail/": "admin",
    "/setup/mail/gmail/": "admin",
    "/setup/backups/": "admin",
}

FAULTS = Path(__file__).with_name("page_faults.js").read_text()


def furnish():
    north, south, west = (make_player(name) for name in ("north", "south", "west"))
    admin = make_player("admin", is_admin=True, is_owner=True)
    judge = make_player("Константинопольский", is_moderator=True)
    admin.set_password(PASSWORD)
    admin.save()
    ids = set_scene(north, south, judge) | {"own_group": Cup(2, start=False).id}
    for player in (north, west, judge):
        enter(championship_id=ids["own_group"], player=player)
    start_now(championship_id=ids["own_group"], admin=admin)
    Player.objects.update(language="ru")
    sessions = {one.name: pages(one).cookies["sessionid"].value for one in (north, south, admin)}
    return ids | {"nothing": "nothing"}, sessions


def readers():
    """Each page with the first of four people who may read it."""
    for path, allowed in table():
        if "GET" in allowed and path not in NOT_PAGES and not path.startswith(OTHERS_DESIGN):
            yield (
                path,
                next(w for w in ("visitor", "north", "south", "admin") if w in allowed["GET"]),
            )
    yield from ((path, "north") for path in ("/", "/daily/", "/learn/"))
    yield from MORE.items()


def sign_in(club, visit, sessions, **options):
    members = {name: Member(club.url, name, "", "", key) for name, key in sessions.items()}
    options = {"locale": "ru", "reduced_motion": "reduce", "service_workers": "block"} | options
    tabs = {name: visit(club, members.get(name), **options) for name in ("visitor", *members)}
    tabs["admin"].goto("/setup/password/")
    tabs["admin"].locator("[name=password]").fill(PASSWORD)
    with tabs["admin"].expect_navigation():
        tabs["admin"].keyboard.press("Enter")
    return tabs


def faults_of(page, path):
    if not (answer := page.goto(path)).ok:
        yield f"answers {answer.status}"
    # As the browser's own setting does it, which also moves the breakpoints.
    settings = page.context.new_cdp_session(page)
    for size in (16, 32):
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        yield from (f"at {size / 16:.0%}, {fault}" for fault in page.evaluate(FAULTS, size))
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    settings.detach()


def test_no_text_is_small_and_large_text_breaks_no_page(club, visit):
    ids, sessions = club.inside(furnish)
    tabs = sign_in(club, visit, sessions)
    tabs["admin"].goto("/organiser/add/")
    tabs["admin"].locator("textarea").fill("Нина, nina@example.org\nОлег, oleg@")
    with tabs["admin"].expect_navigation():
        tabs["admin"].locator("main .primary").click()
    ids["list_to_check"] = tabs["admin"].url
    faults = []
    for path, name in readers():
        found = [*faults_of(tabs[name], path.format(**ids)), *visit.faults]
        faults += [f"{path} {fault}" for fault in found]
        visit.faults.clear()
    assert not faults, "\n".join(faults)
