from datetime import timedelta
from unittest import mock

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from games.play.expiry import expire_due_turns
from ginclub.notices.channels.push import webpush
from ginclub.notices.faults import channel_faults
from ginclub.notices.lease import Lease
from ginclub.notices.models import Device, Notice, NoticeKind
from ginclub.notices.preferences import change_preferences
from ginclub.notices.tasks import send_due_push
from tests.harness.matches import new_match, play, resign
from tests.harness.players import Api, pages, refusal
from tests.harness.web_service import SILENCE

pytestmark = pytest.mark.usefixtures("clock")
PUSHES = Notice.objects.filter(channel="push")


@pytest.fixture
def subscribe(push_service):
    def add(player):
        api = Api(player)
        browser = push_service.subscribe(api.get("push-key/").json()["key"])
        assert api.post("me/devices/", browser.as_json()).status_code == 201
        return browser

    return add


def test_a_turn_is_pushed_signed_and_encrypted_to_each_device(north, south, subscribe):
    phone, laptop, other = subscribe(north), subscribe(north), subscribe(south)
    match = new_match(north, south)
    send_due_push()
    for [push] in (phone.pushes, laptop.pushes):
        assert (push["title"], push["path"]) == (
            "Your turn against south",
            match.get_absolute_url(),
        )
        assert "Move by 5 January, 12:00 UTC." in push["body"]
        assert (push["headers"]["TTL"], push["headers"]["Urgency"]) == ("86400", "high")
    assert not other.pushes


def test_a_turn_that_comes_during_a_sweep_is_not_worded_for_a_player_with_no_device(
    north, south, subscribe
):
    subscribe(north)
    new_match(north, south)
    worded, write = [], Lease.write

    def write_as_another_turn_comes(lease, notice, player):
        if not worded:
            new_match(south, north)
        worded.append(player)
        return write(lease, notice, player)

    with mock.patch.object(Lease, "write", write_as_another_turn_comes):
        send_due_push()
    assert worded == [north]
    assert not PUSHES.filter(kind=NoticeKind.TURN).exists()


def test_pushes_are_not_throttled_and_count_the_turns_that_wait(north, south, subscribe):
    phone = subscribe(north)
    for _ in range(2):
        new_match(north, south)
        send_due_push()
    first, second = phone.pushes
    assert (first["badge"], second["badge"]) == (1, 2)
    assert first["tag"] != second["tag"]


def test_each_push_about_a_match_replaces_the_last(north, south, subscribe, clock):
    phone, match = subscribe(north), play(new_match(north, south), "pass", "pass")
    for hours in (0, 20, 4):  # the turn, the reminder and the miss
        clock.run(hours=hours)
        expire_due_turns()
        send_due_push()
    resign(match, south)
    send_due_push()
    assert len(phone.pushes) == 4
    assert len({(push["tag"], push["headers"]["Topic"]) for push in phone.pushes}) == 1


def test_each_channel_is_chosen_apart(north, subscribe, tell, sent):
    phone = subscribe(north)
    change_preferences(player=north, changes={"kudos": ["push"], "result": ["mail"]})
    tell(north, "Kudos", kind=NoticeKind.KUDOS)
    tell(north, "Result")
    send_due_push()
    assert [push["title"] for push in phone.pushes] == ["Kudos"]
    assert [mail.subject for mail in sent()] == ["Result"]


def test_a_mail_server_that_hangs_delays_no_push(north, subscribe, tell, sent):
    phone = subscribe(north)
    tell(north)
    with mock.patch.object(EmailBackend, "open", side_effect=send_due_push):
        sent()
    assert len(phone.pushes) == 1


def test_a_long_text_is_cut_to_fit(north, subscribe, tell):
    phone = subscribe(north)
    tell(north, lines=["Я" * 1700])
    send_due_push()
    assert phone.pushes[0]["body"].endswith("Я…")
    assert len(phone.pushes[0]["body"].encode()) < 2900  # or Firefox on Android gets nothing


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_gets_no_more(north, subscribe, tell, status):
    phone = subscribe(north)
    phone.answer = (status, {}, b"")
    for _ in range(2):
        tell(north)
        send_due_push()
    assert len(phone.pushes) == 1
    assert Api(north).get("me/devices/").json()["results"] == []
    assert not PUSHES.exists()


@pytest.mark.parametrize("status", [307, 400, 401, 403])
def test_a_refused_push_is_shown_and_tried_again(north, south, subscribe, tell, clock, status):
    phone, elsewhere = subscribe(north), subscribe(south)
    phone.answer = (status, {"Location": elsewhere.endpoint}, b'{"reason": "BadJwtToken"}')
    tell(north)
    send_due_push()
    assert f'{status} {{"reason": "BadJwtToken"}}' in channel_faults()["push"]
    assert Api(north).get("me/devices/").json()["results"][0]["refused"]
    assert "Not getting pushes" in pages(north).get("/settings/notices/").text
    phone.answer = elsewhere.answer
    clock.run(seconds=2)
    send_due_push()
    assert (len(phone.pushes), len(elsewhere.pushes)) == (2, 0)
    assert not Device.objects.get(player=north).refused
    assert not channel_faults()


def test_a_push_is_given_up_after_two_days(north, subscribe, tell, clock):
    subscribe(north).answer = (403, {}, b"")
    tell(north)
    clock.run(days=2, seconds=1)
    send_due_push()
    assert not PUSHES.exists()


def test_one_token_signs_for_hours(north, subscribe, tell, clock):
    phone = subscribe(north)
    for hours in (0, 2, 10):
        clock.run(hours=hours)
        tell(north)
        send_due_push()
    first, second, third = (push["headers"]["Authorization"] for push in phone.pushes)
    assert first == second != third


@pytest.mark.parametrize(
    ("answer", "pause"),
    [((429, {"Retry-After": "30"}, b""), 30), ((406, {}, b""), 2), ((503, {}, b""), 2)],
)
def test_a_push_is_tried_again_only_for_the_device_that_missed_it(
    north, subscribe, tell, clock, answer, pause
):
    phone, laptop = subscribe(north), subscribe(north)
    phone.answer = answer
    tell(north)
    send_due_push()
    assert PUSHES.get().due_at == timezone.now() + timedelta(seconds=pause)
    phone.answer = laptop.answer
    clock.run(seconds=pause)
    send_due_push()
    assert (len(phone.pushes), len(laptop.pushes)) == (2, 1)
    assert not PUSHES.exists()


def test_a_silent_service_is_tried_again(north, subscribe, tell, monkeypatch):
    monkeypatch.setattr(webpush, "TIMEOUT", 0.2)
    subscribe(north).answer = SILENCE
    tell(north)
    send_due_push()
    assert PUSHES.get().failures == 1


def test_a_player_with_no_device_leaves_nothing_in_the_outbox(north, tell):
    tell(north)
    send_due_push()
    assert not PUSHES.exists()


def test_a_test_push_needs_a_device_and_ignores_quiet_hours(north, subscribe):
    change_preferences(player=north, changes={"quiet_hours": {"start": "11:00", "end": "13:00"}})
    assert refusal(Api(north).post("me/test-push/")) == (409, "no_devices")
    phone = subscribe(north)
    assert Api(north).post("me/test-push/").status_code == 202
    send_due_push()
    assert phone.pushes[0]["title"] == "Push works"


@pytest.mark.parametrize(
    ("url", "sender", "contact"),
    [
        ("https://gin.example.org", "club@example.org", "https://gin.example.org"),
        ("http://gin.example.org", "Club <club@example.org>", "mailto:club@example.org"),
        ("", "club@localhost", "mailto:trial@example.org"),
    ],
)
def test_the_contact_is_one_that_apple_takes(settings, url, sender, contact):
    settings.GINCLUB_URL, settings.DEFAULT_FROM_EMAIL = url, sender
    assert webpush.contact() == contact
