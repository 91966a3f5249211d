import io
import shutil
import subprocess
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from kombu import Connection

from ginclub.celery import app
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice
from ginclub.notices.tasks import send_due_mail
from ginclub.operations.backups.taking import take_backup
from ginclub.operations.checkup.examination import examine
from ginclub.operations.checkup.findings import State
from ginclub.state import uptime
from ginclub.sweeps import Quarantine
from tests.harness.club import Club
from tests.harness.players import make_player
from tests.harness.programs import Redis, free_port


@pytest.fixture
def moderator(clock):
    return make_player("judge", is_moderator=True)


def faults():
    return {check.name: found.text for check, found in examine() if found.state == State.FAULT}


def test_a_young_trial_with_a_moderator_is_well(moderator):
    said = io.StringIO()
    call_command("doctor", stdout=said)
    for name in ("database", "broker", "clock", "mail", "disk", "backup", "moderator"):
        assert f"  {name} " in said.getvalue()


def test_a_fault_fails_the_command_and_says_how_to_mend_it(clock):
    said = io.StringIO()
    with pytest.raises(CommandError, match=r"To be mended: moderator\."):
        call_command("doctor", stdout=said)
    assert "adduser NAME EMAIL --moderator" in said.getvalue()


def test_it_tells_a_stopped_server_from_stopped_workers(moderator, clock, settings):
    clock.go_down(minutes=1)
    assert "ginclub serve" in faults()["clock"]
    uptime.beat("web_at")
    settings.GINCLUB_EMBEDDED = False
    assert "celery -A ginclub beat" in faults()["clock"]


def test_a_backup_must_be_under_two_days_old(moderator, clock, tmp_path):
    clock.run(days=3)
    assert "no backup yet" in faults()["backup"]
    take_backup(path=tmp_path / "club.ginclub")
    assert not faults()
    clock.run(days=3)
    assert "7 January" in faults()["backup"]


def test_it_quotes_a_mail_server_that_refuses(moderator, settings, smtp):
    async def refuse(*arguments):
        return "550 Sender verify failed"

    smtp.stop()
    smtp.handle_RCPT = refuse
    smtp.start()
    settings.EMAIL_BACKEND = "ginclub.notices.channels.mail.smtp.Backend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    send_account_mail(address=moderator.email, player=None, message=Message("Code", [], "", ""))
    send_due_mail()
    assert "Mail: the server’s last answer was “550 Sender verify failed”" in faults()["outbox"]


def test_it_warns_of_sendgrid_which_still_works(moderator, settings):
    settings.GINCLUB_LOCAL_MAIL, settings.GINCLUB_MAIL_PROVIDER = False, "sendgrid"
    settings.EMAIL_BACKEND = "anymail.backends.sendgrid.EmailBackend"
    settings.ANYMAIL = {"SENDGRID_API_KEY": "key"}
    [found] = [found for check, found in examine() if check.name == "mail"]
    assert (found.state, "no longer supports SendGrid" in found.text) == (State.NOTE, True)


def test_a_public_club_needs_a_mail_server_that_answers(moderator, settings, smtp):
    settings.GINCLUB_URL = "https://gin.example.org"
    assert "Set EMAIL_URL" in faults()["mail"]
    settings.GINCLUB_LOCAL_MAIL = False
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    assert faults().keys() == {"offsite"}  # until a backup has left the machine
    smtp.stop()
    assert "Check EMAIL_URL" in faults()["mail"]
    assert not smtp.messages


@pytest.mark.once
def test_the_broker_must_answer(moderator, settings, monkeypatch):
    settings.GINCLUB_EMBEDDED = False
    with Redis() as redis:
        monkeypatch.setattr(app, "connection_for_write", lambda: Connection(redis.url))
        assert not faults()
    redis.url = f"redis://:hunter2@127.0.0.1:{free_port()}/0"
    assert "CELERY_BROKER_URL" in faults()["broker"]
    assert "hunter2" not in faults()["broker"]


@pytest.mark.once
def test_a_brokers_certificate_is_checked_unless_the_url_says_otherwise(
    moderator, settings, read_settings, monkeypatch, tmp_path
):
    file = tmp_path / "redis.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=redis"
    for_loopback = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", file, "-out", file]
    subprocess.run([*make.split(), *for_loopback], check=True, capture_output=True)
    settings.GINCLUB_EMBEDDED = False

    def fault_with(url):
        url = read_settings(CELERY_BROKER_URL=url).CELERY_BROKER_URL
        monkeypatch.setattr(app, "connection_for_write", lambda: Connection(url))
        return faults().get("broker")

    with Redis(file) as redis:
        assert "?ssl_cert_reqs=none" in fault_with(redis.url)
        assert fault_with(f"{redis.url}?ssl_cert_reqs=none") is None
        assert fault_with(f"{redis.url}?ssl_ca_certs={file}") is None
        assert fault_with(f"{redis.url}?ssl_ca_certs={file}".replace("127.0.0.1", "localhost"))
        refused = Club(tmp_path, CELERY_BROKER_URL=redis.url).command("serve", "--port", 0)
    [line] = refused.stderr.splitlines()
    assert "?ssl_cert_reqs=none" in line


def test_a_full_disk_failing_rows_and_a_misspelt_setting_are_found(moderator, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    monkeypatch.setenv("GINCLUB_SIGNUPS", "closed")
    Notice.objects.create(player=moderator, channel="mail", kind="turn", failures=3)
    with Quarantine("the deadline of match").skip_on_error("abc"):
        raise ValueError
    found = faults()
    assert found.keys() == {"disk", "settings", "outbox", "sweeps"}
    assert "Did you mean GINCLUB_SIGNUP?" in found["settings"]
    assert "match abc" in found["sweeps"]


def test_it_makes_no_club_where_there_is_none(move_house, settings):
    move_house()
    assert "There is no club" in faults()["database"]
    assert not settings.GINCLUB_DATA.exists()
