"""When the keeper asks, what it says of each failure, and whom it tells."""

import errno
import json
import time
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest import mock

import pytest
import requests
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from ginclub.notices.models import Notice
from ginclub.operations.checkup.findings import State
from ginclub.operations.https import certificate
from ginclub.operations.https.authority import Authority, NoCertificate
from ginclub.operations.https.check import check_certificate
from ginclub.operations.https.keeper import HOUR, Keeper
from ginclub.operations.https.status import Cause
from tests.harness.authority import DOMAIN, Pebble
from tests.harness.players import make_player

DAY = 86400


def key_and_chain(days=90):
    pem, name = certificate.new_key(), x509.Name.from_rfc4514_string(f"CN={DOMAIN}")
    key, now = serialization.load_pem_private_key(pem, None), datetime.now(UTC)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 7, now, now + timedelta(days))
    issuer = x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key())
    signed = draft.add_extension(issuer, critical=False).sign(key, hashes.SHA256())
    return pem + signed.public_bytes(serialization.Encoding.PEM)


class Desk(BaseHTTPRequestHandler):
    """What pebble lacks: renewal information, and a limit on orders."""

    def do_GET(self):
        base = f"http://127.0.0.1:{self.server.server_port}"
        if self.path == "/dir":
            routes = ["newNonce", "newAccount", *(["renewalInfo"] if self.server.window else [])]
            self.answer(200, {route: f"{base}/{route}" for route in routes})
        else:
            self.answer(200, {"suggestedWindow": self.server.window}, "7200")

    def do_HEAD(self):
        self.answer(200, {})

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts += 1
        problem = {"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many."}
        self.answer(429, problem, self.server.retry_after)

    def answer(self, status, body, retry_after=""):
        self.send_response(status)
        self.send_header("Replay-Nonce", "AAAA")
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def desk(settings, clock):
    with HTTPServer(("127.0.0.1", 0), Desk) as server:
        server.window, server.retry_after, server.posts = None, "", 0
        settings.GINCLUB_ACME_URL = f"http://127.0.0.1:{server.server_port}/dir"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def holding(settings, days=90):
    certificate.store_certificate(DOMAIN, settings.GINCLUB_ACME_URL, key_and_chain(days))
    return Keeper(DOMAIN)


def step(keeper, clock):
    """One round of its thread, sleep included. Gives the seconds slept."""
    pause = keeper.tend() - time.time()
    keeper.record()
    clock.run(seconds=pause)
    return pause


@pytest.mark.parametrize(("life", "day"), [(90, 60), (45, 30), (6, 4)])
def test_with_no_advice_it_renews_at_two_thirds_of_the_life(desk, settings, clock, life, day):
    keeper = holding(settings, life)
    clock.run(days=day, seconds=-60)
    assert step(keeper, clock) == pytest.approx(60)
    assert desk.posts == 0
    step(keeper, clock)
    assert desk.posts == 1


def test_it_renews_when_the_authority_advises(desk, settings, clock):
    desk.window = {"start": "2027-01-04T15:00:00Z", "end": "2027-01-04T15:00:01Z"}
    keeper = holding(settings)
    assert [round(step(keeper, clock) / HOUR) for _ in range(2)] == [2, 1]
    assert desk.posts == 0
    step(keeper, clock)
    assert desk.posts == 1


def test_another_authoritys_certificate_is_served_until_it_is_replaced(desk):
    certificate.store_certificate(DOMAIN, "https://staging.example.org/", key_and_chain())
    keeper = Keeper(DOMAIN)
    keeper.tend()
    assert (keeper.is_valid(), desk.posts) == (True, 1)


@pytest.mark.parametrize("header", [str(2 * DAY), "Wed, 06 Jan 2027 12:00:00 GMT"])
def test_retry_after_is_obeyed_even_by_a_restart(desk, clock, header):
    desk.retry_after = header
    keeper = Keeper(DOMAIN)
    keeper.tend()
    keeper.record()
    assert keeper.status.trouble == f"The authority refuses a certificate for {DOMAIN} (too many)."
    assert step(Keeper(DOMAIN), clock) == 2 * DAY
    assert desk.posts == 1
    Keeper(DOMAIN).tend()
    assert desk.posts == 2


def test_it_backs_off_and_no_restarts_pass_five_refusals_an_hour(desk, clock):
    keeper = Keeper(DOMAIN)
    assert [step(keeper, clock) / 60 for _ in range(6)] == [1, 3, 9, 27, 60, 60]
    desk.posts = 0
    for _ in range(9):
        restarted = Keeper(DOMAIN)
        restarted.tend()
        restarted.record()
    assert desk.posts == 5


def test_a_certificate_that_cannot_be_written_is_not_ordered_again(desk, clock):
    keeper = Keeper(DOMAIN)
    with mock.patch.object(keeper.authority, "issue", return_value=key_and_chain()) as issue:
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left")):
            step(keeper, clock)
        assert "cannot be written to the data folder (No space left)" in keeper.status.trouble
        step(keeper, clock)
    assert (keeper.is_valid(), issue.call_count) == (True, 1)


def test_a_damaged_file_is_replaced(desk, settings):
    holding(settings)
    file = settings.GINCLUB_DATA / "certificates" / f"{DOMAIN}.pem"
    file.write_bytes(file.read_bytes()[:300])
    Keeper(DOMAIN).tend()
    assert desk.posts == 1


def test_doctor_tells_at_once_and_the_owner_hears_with_weeks_to_spare(desk, settings, clock):
    make_player("owner", is_owner=True, is_admin=True, language="ru")
    keeper = holding(settings)
    step(keeper, clock)
    assert check_certificate().state == State.OK

    clock.run(days=60)
    step(keeper, clock)
    assert check_certificate().state == State.FAULT
    assert not Notice.objects.exists()
    for _ in range(5):
        clock.run(days=1)
        step(keeper, clock)
    first, _reminder = Notice.objects.order_by("pk")
    assert first.facts["subject"] == "Сертификат клуба не продлевается"
    assert "too many" in first.facts["lines"][1]

    with mock.patch.object(keeper.authority, "issue", return_value=key_and_chain()):
        step(keeper, clock)
    assert check_certificate().state == State.OK
    clock.run(days=91)
    assert "ran out" in check_certificate().text
    assert not keeper.is_valid()


@pytest.mark.once
def test_each_failure_at_a_real_authority_has_its_cause(settings, tmp_path):
    def cause(name=DOMAIN):
        with pytest.raises(NoCertificate) as failed:
            Authority().issue(name)
        return failed.value.cause, failed.value.detail

    with Pebble(tmp_path) as pebble:
        settings.GINCLUB_ACME_URL = pebble.url
        assert "certificate verify failed" in cause()[1]
        settings.GINCLUB_ACME_CA = str(pebble.own)
        assert cause("under_score.localhost")[0] == Cause.REFUSED

        with HTTPServer(("127.0.0.1", pebble.http_port), BaseHTTPRequestHandler) as other:
            Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
            assert cause()[0] == Cause.ANOTHER_SERVER
            other.shutdown()

        dns = f"http://127.0.0.1:{pebble.dns_desk}"
        requests.post(f"{dns}/set-default-ipv4", json={"ip": ""}, timeout=30)
        assert "could not resolve" in cause()[1]  # which pebble counts as a failed connection
    assert cause() == (Cause.NO_AUTHORITY, "[Errno 111] Connection refused")
