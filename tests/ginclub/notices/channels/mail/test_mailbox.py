import pytest
from django.template.loader import render_to_string

from ginclub.notices.channels.mail import mailbox
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.channels.mail.sweep import send_due_mail
from ginclub.notices.messages import Message
from ginclub.state import identity

pytestmark = [pytest.mark.django_db, pytest.mark.once]
HERE = {"Host": "127.0.0.1:8000"}


@pytest.fixture(autouse=True)
def _trial(settings, tmp_path):
    settings.EMAIL_BACKEND = "ginclub.notices.channels.mail.mailbox.Backend"
    settings.GINCLUB_DATA = tmp_path
    write("Подтвердите адрес")


def write(subject):
    message = Message(subject, ["<b>Hello</b>"], "/confirm/abc/", "Confirm")
    send_account_mail(address="new@example.org", player=None, message=message)
    send_due_mail()


def test_a_trial_shows_its_mail_with_links_that_can_be_followed(client):
    page = client.get("/mailbox/", headers=HERE).text
    assert "new@example.org" in page
    assert "Подтвердите адрес" in page
    assert 'href="http://127.0.0.1:8000/confirm/abc/"' in page
    html = client.get(f"/mailbox/{mailbox.names()[0]}/", headers=HERE).text
    assert "&lt;b&gt;Hello" in page
    assert "&lt;b&gt;Hello" in html
    assert 'href="/mailbox/"' in render_to_string("notices/_check_mail.html")


@pytest.mark.parametrize(
    "asked",
    [
        {"headers": HERE, "REMOTE_ADDR": "192.0.2.7"},
        {"headers": {"Host": "192.0.2.1:8000"}},
        {"headers": HERE | {"X-Forwarded-For": "127.0.0.1"}},
        {"headers": HERE | {"Forwarded": "for=192.0.2.7"}},
        {"headers": HERE | {"X-Real-IP": "192.0.2.7"}},
    ],
)
def test_the_mailbox_is_only_for_this_machine(client, asked):
    assert client.get("/mailbox/", **asked).status_code == 404
    assert client.get(f"/mailbox/{mailbox.names()[0]}/", **asked).status_code == 404


def test_a_trial_open_to_the_network_has_no_mailbox_page_and_says_where_mail_is(client):
    identity.remember_trial_address("http://192.0.2.1:8000")
    assert client.get("/mailbox/", headers=HERE).status_code == 404
    assert "folder" in render_to_string("notices/_check_mail.html")


@pytest.mark.parametrize(
    ("name", "value"), [("GINCLUB_URL", "http://127.0.0.1:8000"), ("GINCLUB_LOCAL_MAIL", False)]
)
def test_a_real_club_has_no_mailbox(client, settings, name, value):
    setattr(settings, name, value)
    assert client.get("/mailbox/", headers=HERE).status_code == 404
    assert not render_to_string("notices/_check_mail.html").strip()


def test_only_the_newest_mails_are_kept(monkeypatch):
    monkeypatch.setattr(mailbox, "KEPT", 2)
    write("second")
    write("third")
    assert [mailbox.read(name).subject for name in mailbox.names()] == ["third", "second"]
