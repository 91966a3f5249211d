"""Anymail's real backends, against servers that answer as the providers document."""

import email.policy
import json
from datetime import timedelta
from urllib.parse import parse_qsl

import pytest
from django.utils import timezone

from ginclub.notices.channels.mail.sweep import send_due_mail
from ginclub.notices.models import Channel, Notice
from tests.harness.players import make_player
from tests.harness.web_service import SILENCE, WebService

pytestmark = [pytest.mark.once, pytest.mark.usefixtures("clock")]
MAIL = Notice.objects.filter(channel=Channel.MAIL)


def says(status, headers=None, **body):
    return status, {"Content-Type": "application/json"} | (headers or {}), json.dumps(body).encode()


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


@pytest.fixture(params=ANSWERS)
def provider(request, settings):
    with Provider(request.param) as server:
        settings.GINCLUB_MAIL_PROVIDER = server.name
        settings.EMAIL_BACKEND = f"anymail.backends.{server.name}.EmailBackend"
        settings.DEFAULT_FROM_EMAIL = "club@example.org"
        settings.ANYMAIL = {
            "POSTMARK_SERVER_TOKEN": "token",
            "MAILGUN_API_KEY": "token",
            f"{server.name.upper()}_API_URL": f"http://{server.host}/",
        }
        yield server


def as_received(provider):
    """The sender, recipient, text, HTML and headers of the only mail."""
    [(request, body)] = provider.requests
    if provider.name == "postmark":
        assert (request.path, request.headers["X-Postmark-Server-Token"]) == ("/email", "token")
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


def test_a_rejected_recipient_is_not_tried_again(provider, north, tell):
    provider.mood = "rejected"
    tell(north)
    send_due_mail()
    assert len(provider.requests) == 1
    assert not MAIL.exists()


@pytest.mark.parametrize(
    ("mood", "pause"), [("429", 60), ("500", 2), ("silence", 2), ("bad key", 2)]
)
def test_any_other_failure_is_tried_again(provider, north, tell, clock, settings, mood, pause):
    provider.mood = mood
    settings.ANYMAIL["REQUESTS_TIMEOUT"] = 0.1 if mood == "silence" else 30
    tell(north)
    send_due_mail()
    assert MAIL.get().due_at == timezone.now() + timedelta(seconds=pause)
    provider.mood, settings.ANYMAIL["REQUESTS_TIMEOUT"] = "accepted", 30
    clock.run(seconds=pause)
    send_due_mail()
    assert not MAIL.exists()


@pytest.mark.parametrize(("mood", "most_tries"), [("429", 1), ("silence", 2)])
def test_a_batch_does_not_keep_knocking(provider, north, tell, settings, mood, most_tries):
    provider.mood = mood
    settings.ANYMAIL["REQUESTS_TIMEOUT"] = 0.1 if mood == "silence" else 30
    for _ in range(5):
        tell(north)
    send_due_mail()
    assert len(provider.requests) <= most_tries
    assert MAIL.filter(failures=1).count() == 5
