import base64
import hashlib
import hmac
import json

import pytest
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from ginclub.accounts.signin.ways_in import has_a_way_in
from ginclub.notices.channels.mail.addresses import trouble_of
from ginclub.web.handling import handling_of
from tests.harness.matches import new_match
from tests.harness.players import Api, make_player, pages

SECRET = "random:words"
BOUNCE = {"RecordType": "Bounce", "Type": "HardBounce", "Email": "North@Example.org"}


@pytest.fixture
def report(client, settings, db):
    def post(event, provider="postmark", secret=SECRET):
        settings.GINCLUB_MAIL_PROVIDER = provider
        headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
        path = f"/anymail/{provider}/tracking/"
        return client.post(path, event, "application/json", headers=headers).status_code

    settings.ANYMAIL = {"WEBHOOK_SECRET": SECRET}
    return post


def from_mailgun(key="signing key", **event):
    signature = hmac.new(key.encode(), b"1799064000token", hashlib.sha256).hexdigest()
    return {
        "signature": {"timestamp": "1799064000", "token": "token", "signature": signature},
        "event-data": {"recipient": "north@example.org", **event},
    }


@pytest.mark.parametrize(
    ("kind", "trouble"),
    [
        ("HardBounce", "bounce"),
        ("BadEmailAddress", "bounce"),
        ("SpamComplaint", "spam"),
        ("SoftBounce", None),
        ("Transient", None),
        ("AutoResponder", None),
    ],
)
def test_postmark_stops_mail_after_a_hard_bounce_or_a_complaint(north, report, kind, trouble):
    assert report(BOUNCE | {"Type": kind}) == 200
    assert trouble_of(north) == trouble


@pytest.mark.parametrize(
    ("event", "status", "trouble"),
    [
        (from_mailgun(event="failed", severity="permanent", reason="bounce"), 200, "bounce"),
        (from_mailgun(event="failed", severity="permanent", reason="espblock"), 200, None),
        (from_mailgun(event="failed", severity="temporary"), 200, None),
        (from_mailgun(event="complained"), 200, "spam"),
        (from_mailgun(event="delivered"), 200, None),
        (from_mailgun("another key", event="complained"), 400, None),
    ],
)
def test_mailgun_is_believed_by_its_signature(north, settings, report, event, status, trouble):
    settings.ANYMAIL = {"MAILGUN_WEBHOOK_SIGNING_KEY": "signing key"}
    assert report(event, "mailgun") == status
    assert trouble_of(north) == trouble


ANSWERS = pytest.mark.parametrize(
    ("said", "trouble"),
    [
        ("550 5.1.1 User unknown", "bounce"),
        ("550 5.7.1 No such user!", "bounce"),
        ("552 5.2.2 The recipient's inbox is out of storage space", None),
        ("550 5.7.26 This mail is unauthenticated", None),
    ],
)


@ANSWERS
def test_mailguns_generic_failure_counts_only_for_a_dead_address(
    north, settings, report, said, trouble
):
    settings.ANYMAIL = {"MAILGUN_WEBHOOK_SIGNING_KEY": "signing key"}
    event = {"event": "failed", "severity": "permanent", "delivery-status": {"message": said}}
    assert report(from_mailgun(**event, reason="generic"), "mailgun") == 200
    assert trouble_of(north) == trouble


@ANSWERS
def test_postals_hard_fail_is_a_bounce(north, settings, client, said, trouble):
    key = rsa.generate_private_key(65537, 1024)
    public = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    settings.GINCLUB_MAIL_PROVIDER = "postal"
    settings.ANYMAIL = {"POSTAL_WEBHOOK_KEY": base64.b64encode(public).decode()}
    payload = {"status": "HardFail", "output": said, "message": {"to": north.email}}
    body = json.dumps({"payload": payload}).encode()
    signature = base64.b64encode(key.sign(body, padding.PKCS1v15(), SHA1())).decode()
    headers = {"X-Postal-Signature": signature}
    answer = client.post("/anymail/postal/tracking/", body, "application/json", headers=headers)
    assert (answer.status_code, trouble_of(north)) == (200, trouble)


def test_a_batch_of_events_may_be_large(north, report):
    opened = {"event": "open", "email": north.email, "agent": "Mozilla" * 100}
    batch = [*[opened] * 1000, {"event": "spam", "email": north.email}]
    assert handling_of("/anymail/mailjet/tracking/").largest_body > len(json.dumps(batch))
    assert (report(batch, "mailjet"), trouble_of(north)) == (200, "spam")


@pytest.mark.parametrize(("kind", "trouble"), [("hard_bounce", "bounce"), ("soft_bounce", None)])
def test_brevos_two_kinds_of_bounce_are_told_apart(north, report, kind, trouble):
    assert report({"event": kind, "email": north.email}, "brevo") == 200
    assert trouble_of(north) == trouble


@pytest.mark.parametrize(("is_hard", "trouble"), [(True, "bounce"), (False, None)])
def test_mailjets_two_kinds_of_bounce_are_told_apart(north, report, is_hard, trouble):
    event = {"event": "bounce", "email": north.email, "hard_bounce": is_hard}
    assert report([event], "mailjet") == 200
    assert trouble_of(north) == trouble


@pytest.mark.parametrize(
    ("cause", "trouble"),
    [("err_user_unknown", "bounce"), ("err_mailbox_full", None), ("err_spam_rejected", None)],
)
def test_unisender_gos_bounce_counts_only_for_a_missing_mailbox(
    north, settings, report, cause, trouble
):
    settings.ANYMAIL = {"UNISENDER_GO_API_KEY": "api key"}
    event = {"auth": "api key", "event_name": "transactional_email_status", "email": north.email}
    event |= {"status": "hard_bounced", "delivery_info": {"delivery_status": cause}}
    event["auth"] = hashlib.md5(json.dumps(event).encode()).hexdigest()
    assert report(json.dumps(event), "unisender_go") == 200
    assert trouble_of(north) == trouble


def test_a_bounce_in_punycode_finds_its_address(report):
    anna = make_player("anna", email="anna@почта.рф")
    report(BOUNCE | {"Email": "Anna@xn--80a1acny.xn--p1ai"})
    assert trouble_of(anna) == "bounce"


def test_nobody_is_believed_without_the_secret(north, client, settings, report):
    assert report(BOUNCE, secret="a:guess") == 400
    assert client.post("/anymail/brevo/tracking/").status_code == 404
    settings.ANYMAIL = {}
    assert report(BOUNCE) == 404
    assert trouble_of(north) is None


@pytest.mark.parametrize(
    "event", ["{", "[]", b"\xff", BOUNCE | {"Email": 7}, BOUNCE | {"Email": "a\0@example.org"}]
)
def test_an_event_that_cannot_be_read_is_refused(report, event):
    assert report(event) == 400


def test_the_lobby_tells_the_owner_who_can_resume(north, south, report, clock, sent, tell):
    report(BOUNCE)
    new_match(north, south)
    tell(north)
    assert not sent()
    browser = pages(north)
    assert "has stopped, because it bounced" in browser.get("/").text
    browser.post("/settings/notices/resume/")
    assert "has stopped" not in browser.get("/").text
    assert [mail.subject for mail in sent()] == ["Your turn against south"]


def test_an_address_that_bounces_is_no_way_back_in(north, report):
    north.set_unusable_password()
    north.save()
    assert has_a_way_in(north)
    report(BOUNCE)
    north.refresh_from_db()
    assert not has_a_way_in(north)


def test_the_api_tells_and_resumes_too(north, report):
    report(BOUNCE | {"Type": "SpamComplaint"})
    api = Api(north)
    assert api.get("me/preferences/").json()["mail_trouble"] == "spam"
    assert api.post("me/resume-mail/").json()["mail_trouble"] is None
