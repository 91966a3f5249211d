"""A club's whole life on its own domain, with a real authority, mail server and bucket."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.table import Fingers, version_at
from tests.harness.authority import DOMAIN, OnlineClub, Pebble
from tests.harness.bucket import S3
from tests.harness.programs import eventually

pytestmark = [pytest.mark.once, pytest.mark.slow]

LIFE = 30  # seconds, so that a certificate is renewed every 20
DRAW = "#draw-stock, button[value=pass]"


def send(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(str(value))
    # At once, where a finger would wait out the guard against a second tap.
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).dispatch_event("click")


def set_up_mail(page, smtp):
    page.get_by_role("link", name="Another SMTP server").click()
    page.locator("[name=security]").select_option(label="No encryption")
    server = {"host": "127.0.0.1", "port": smtp.port, "sender": "club@example.org"}
    send(page, "Send a test and save", **server)
    expect(page.get_by_text("The test is on its way")).to_be_visible()


def set_up_backups(page, bucket):
    """Gives the key, which is shown once."""
    page.goto("/setup/backups/")
    send(page, "Make the key")
    key = page.locator("#to-copy").inner_text().strip()
    page.get_by_role("link", name="I have saved the key").click()
    send(page, "Use this key", ending=key[-6:])
    page.goto("/setup/backups/bucket/")
    fields = {name: getattr(bucket, name) for name in ("endpoint", "name", "key_id", "secret")}
    send(page, "Send a backup and save", **fields)
    expect(page).to_have_url(re.compile("/setup/backups/$"))
    return key


def hear(stream, words):
    heard = b""
    while words not in heard:
        heard += (news := stream.recv(4096))
        assert news, "the stream was dropped"


@pytest.fixture
def online(tmp_path):
    with ExitStack() as stack:
        bucket = stack.enter_context(S3()).new_bucket()
        pebble = stack.enter_context(Pebble(tmp_path, life=LIFE))
        club = stack.enter_context(OnlineClub(tmp_path / "club", pebble))
        yield club, bucket
    print(club.log.read_text())


def test_a_club_goes_online_is_lost_and_comes_back(online, smtp, visit):
    club, bucket = online
    owner = visit(club, ignore_https_errors=True)
    owner.goto(eventually(lambda: re.search(r"owner, open (\S+)", club.log.read_text()))[1])
    password = "three of a kind"
    send(owner, "Become the owner", username="vera", email="vera@example.org", password1=password)
    send(owner, "Save and go on", name="Thursday Gin")
    set_up_mail(owner, smtp)

    [oleg] = club.members("oleg")
    owner.goto("/new/?opponent=oleg")
    send(owner, "Deal")
    [call] = eventually(lambda: smtp.to(oleg.email), what="the invitation")
    assert "Thursday Gin" in call["From"]
    friend = visit(club, oleg, ignore_https_errors=True)
    friend.goto(re.search(rf"{club.url}/\S+", call.get_body(["plain"]).get_content())[0])
    send(friend, "Sit down")
    expect(owner).to_have_url(table := friend.url)

    match = table.split("/")[-2]
    with club.connect() as stream:
        request = f"GET /events/?watch=table:{match} HTTP/1.1\r\nHost: {DOMAIN}\r\n"
        stream.sendall(f"{request}Cookie: sessionid={oleg.session}\r\n\r\n".encode())
        hear(stream, b"version")
        serial = stream.getpeercert()["serialNumber"]
        eventually(lambda: club.serial() != serial, within=2 * LIFE, every=0.5, what="a renewal")
        mover, watcher = (owner, friend) if owner.locator(DRAW).count() else (friend, owner)
        Fingers(mover, at_once=True).play()
        version = version_at(mover)
        hear(stream, b"version %d" % version)
    expect(watcher.locator("#table")).to_have_attribute("data-version", str(version))
    seen = oleg.get(f"matches/{match}/").json()

    key = set_up_backups(owner, bucket)
    club.stop()
    shutil.rmtree(club.folder / "data")
    restored = club.command("restore", bucket.url, "--key", key)
    assert restored.returncode == 0, restored.stderr
    club.start()
    again = oleg.get(f"matches/{match}/").json()
    assert (again["hand"], again["version"] >= version) == (seen["hand"], True)
    owner.goto("/setup/mail/")
    send(owner, "Send a test")
    expect(owner.get_by_text("The test is on its way")).to_be_visible()
