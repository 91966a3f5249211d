"""Fixtures for tests of notices, which the root conftest makes available everywhere."""

import pytest

from ginclub.notices import lease
from ginclub.notices.channels.mail.account_mail import post_mails, welcome_mail
from ginclub.notices.tasks import send_due_mail
from tests.harness.push_service import PushService


@pytest.fixture
def sent(mailoutbox):
    """Runs the mail sweep, and gives what has gone out since the last call."""

    def sweep():
        send_due_mail()
        mails = list(mailoutbox)
        mailoutbox.clear()
        return mails

    yield sweep
    lease.quarantine._since.clear()


@pytest.fixture
def push_service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as service:
        settings.GINCLUB_PUSH_HOSTS = [service.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", service.certificate)
        yield service
    assert not service.faults


def send_welcome_mail(**mail):
    post_mails([welcome_mail(**mail)])
