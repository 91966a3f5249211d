"""Anymail's real backends, against servers that answer as the providers document."""

import email.policy
import json
import time
from datetime import timedelta
from functools import partial
from urllib.parse import parse_qsl

import pytest
from django.utils import timezone

from ginclub.notices.faults import channel_faults
from ginclub.notices.models import Notice
from ginclub.notices.tasks import send_due_mail
from tests.harness.players import make_player
from tests.harness.web_service import SILENCE, WebService

pytestmark = [pytest.mark.once, pytest.mark.usefixtures("clock")]
MAIL = Notice.objects.filter(channel="mail")


def says(status, headers=None, **body):
    return status, {"Content-Type": "application/json"} | (headers or {}), json.dumps(body).encode()


def from_mandrill(**status):
    return 200, {}, json.dumps([{"email": "north@example.org"} | status]).encode()


INACTIVE = (
    "You tried to send to recipient(s) that have been marked as inactive. Found inactive addresses:"
    " north@example.org. Inactive recipients are ones that have generated a hard bounce, a spam"
    " complaint, or a manual suppression."
)
ANSWERS = {
    "postmark": {
        "accepted": says(200, ErrorCode=0, Message="OK", MessageID="b7", To="north@example.org"),
        "rejected": says(422, ErrorCode=406, Message=INACTIVE),
        "bad key": says(
            401, ErrorCode=10, Message="Request does not contain a valid Server token."
        ),
    },
    "mailgun": {
        "accepted": says(200, id="<2027.1@example.org>", message="Queued. Thank you."),
        "rejected": says(
            400, message="to parameter is not a valid address. please check documentation"
        ),
        "bad key": (401, {}, b"Forbidden"),
    },
    "amazon_ses": {
        "accepted": says(200, MessageId="0100"),
        "bad key": says(
            400, {"x-amzn-ErrorType": "MessageRejected"}, message="Email address is not verified."
        ),
    },
    "mandrill": {
        "accepted": from_mandrill(status="sent"),
        "rejected": from_mandrill(status="rejected", reject_reason="hard-bounce"),
        "bad key": from_mandrill(status="rejected", reject_reason="unsigned"),
    },
}
TROUBLES = {
    "429": says(429, {"Retry-After": "60"}, message="Rate limit exceeded"),
    "500": says(500, message="Internal Server Error"),
    "silence": SILENCE,
}


class Provider(WebService):
    def __init__(self, name):
        super().__init__()
        self.name, self.mood, self.requests = name, "accepted", []

    def answer(self, request, body):
        self.requests.append((request, body))
        return (ANSWERS[self.name] | TROUBLES)[self.mood]


@pytest.fixture(params=["postmark", "mailgun"])
def provider(request, configure):
    with Provider(request.param) as server:
        url = f"http://{server.host}/"
        ses = {"endpoint_url": url, "region_name": "eu-west-1"}
        ses |= {"aws_access_key_id": "id", "aws_secret_access_key": "token"}
        server.configure = partial(
            configure,
            GINCLUB_MAIL_PROVIDER=server.name,
            GINCLUB_MAIL_FROM="club@example.org",
            ANYMAIL_POSTMARK_SERVER_TOKEN="hunter2",
            ANYMAIL_MAILGUN_API_KEY="hunter2",
            ANYMAIL_MANDRILL_API_KEY="hunter2",
            ANYMAIL_AMAZON_SES_CLIENT_PARAMS=json.dumps(ses),
            **{f"ANYMAIL_{server.name.upper()}_API_URL": url},
        )
        server.configure()
        yield server


def through(*names):
    return pytest.mark.parametrize("provider", names, indirect=True)


def as_received(provider):
    """The sender, recipient, text, HTML and headers of the only mail."""
    [(request, body)] = provider.requests
    if provider.name == "postmark":
        assert (request.path, request.headers["X-Postmark-Server-Token"]) == ("/email", "hunter2")
        mail = json.loads(body)
        headers = {header["Name"]: header["Value"] for header in mail["Headers"]}
        return mail["From"], mail["To"], mail["TextBody"], mail["HtmlBody"], headers
    assert request.path == "/example.org/messages"
    mail = dict(parse_qsl(body.decode()))
    headers = {name[2:].title(): value for name, value in mail.items() if name.startswith("h:")}
    return mail["from"], mail["to"], mail["text"], mail["html"], headers


def test_an_accepted_mail_is_whole_and_is_sent_once(provider, tell):
    tell(make_player("north", language="ru"), lines=["Ваш ход"])
    send_due_mail()
    sender, to, text, html, headers = as_received(provider)
    sender = email.policy.default.header_factory("From", sender)
    assert (sender, to) == ("Играем вместе <club@example.org>", "north@example.org")
    assert "Ваш ход" in text
    assert "Ваш ход" in html
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert not MAIL.exists()


@through("postmark", "mailgun", "mandrill")
def test_a_rejected_recipient_is_not_tried_again(provider, north, tell):
    provider.mood = "rejected"
    tell(north)
    send_due_mail()
    assert len(provider.requests) == 1
    assert not MAIL.exists()


@pytest.mark.parametrize(
    ("provider", "mood", "answer"),
    [
        ("postmark", "500", "Internal Server Error"),
        ("postmark", "silence", "ReadTimeout"),
        ("postmark", "bad key", "valid Server token"),
        ("mailgun", "bad key", "401 Forbidden"),
        ("mandrill", "bad key", "unsigned"),
        ("amazon_ses", "bad key", "400 MessageRejected: Email address is not verified."),
        ("amazon_ses", "silence", "ReadTimeout"),
    ],
    indirect=["provider"],
)
def test_any_other_failure_is_shown_and_tried_again(provider, north, tell, clock, mood, answer):
    provider.mood = mood
    provider.configure(ANYMAIL_REQUESTS_TIMEOUT="0.2" if mood == "silence" else "30")
    tell(north)
    send_due_mail()
    pause = 60 if mood == "bad key" else 2
    assert MAIL.get().due_at == timezone.now() + timedelta(seconds=pause)
    assert answer in channel_faults()["mail"]
    assert len(provider.requests) <= 1
    provider.mood = "accepted"
    provider.configure(ANYMAIL_REQUESTS_TIMEOUT="30")
    clock.run(seconds=pause)
    send_due_mail()
    assert not MAIL.exists()
    assert not channel_faults()


@through("postmark")
def test_a_silent_provider_is_not_asked_for_every_mail(provider, north, tell):
    provider.mood = "silence"
    provider.configure(ANYMAIL_REQUESTS_TIMEOUT="0.2")
    for _ in range(30):
        tell(north)
    send_due_mail()
    assert len(provider.requests) < 10
    assert MAIL.filter(failures=1).count() == 30


@through("postmark", "amazon_ses")
def test_a_long_wait_is_kept_by_all_mail_and_is_no_failure(provider, north, tell, clock):
    provider.mood = "429"
    for _ in range(10):
        tell(north)
    send_due_mail()
    assert MAIL.filter(failures=0).count() == 10
    assert "429" in channel_faults()["mail"]
    provider.mood, provider.requests = "accepted", []
    clock.run(seconds=59)
    tell(north)
    send_due_mail()
    assert not provider.requests
    clock.run(seconds=1)
    send_due_mail()
    assert len(provider.requests) == 11


@through("postmark")
def test_a_limit_for_each_second_is_sat_out(provider, north, tell):
    second, taken = [time.monotonic()], []

    def five_a_second(request, body):
        if time.monotonic() > second[-1] + 1:
            second.append(time.monotonic())
        provider.requests.append(body)
        if taken.count(second[-1]) >= 5:
            return says(429, {"Retry-After": "1"}, message="Too many requests")
        taken.append(second[-1])
        return ANSWERS["postmark"]["accepted"]

    provider.answer = five_a_second
    for _ in range(12):
        tell(north)
    send_due_mail()
    assert len(taken) == 12
    assert len(provider.requests) < 24
    assert not MAIL.exists()
    assert not channel_faults()
