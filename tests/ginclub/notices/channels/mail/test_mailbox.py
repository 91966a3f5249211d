import pytest
from allauth.account.models import EmailAddress
from django.template.loader import render_to_string

from ginclub.notices.channels.mail import mailbox
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.notices.tasks import send_due_mail
from tests.harness.players import pages

pytestmark = [pytest.mark.django_db, pytest.mark.once]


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
    page = client.get(mailbox.secret_path(), follow=True).text
    assert "new@example.org" in page
    assert "Подтвердите адрес" in page
    assert 'href="http://127.0.0.1:8000/confirm/abc/"' in page
    html = client.get(f"/mailbox/{mailbox.names()[0]}/").text
    assert "&lt;b&gt;Hello" in page
    assert "&lt;b&gt;Hello" in html
    hint = render_to_string("notices/_check_mail.html")
    assert 'href="/mailbox/"' in hint
    assert mailbox.key() not in hint


@pytest.mark.parametrize("guess", ["", "0" * 32, "%D1%8F"])
def test_the_mailbox_opens_only_by_its_link_even_on_this_machine(client, guess):
    client.cookies["mailbox"] = guess
    for path in ("/mailbox/", f"/mailbox/?key={guess}", f"/mailbox/{mailbox.names()[0]}/"):
        answer = client.get(path, headers={"Host": "127.0.0.1:8000"})
        assert answer.status_code == 404
        assert "the link that the club prints" in answer.text


def test_no_other_user_can_read_a_kept_mail():
    [file] = mailbox.folder().iterdir()
    assert [path.stat().st_mode & 0o077 for path in (file, file.parent)] == [0, 0]


@pytest.mark.parametrize(
    ("name", "value"), [("GINCLUB_URL", "http://127.0.0.1:8000"), ("GINCLUB_LOCAL_MAIL", False)]
)
def test_a_real_club_has_no_mailbox(client, settings, name, value):
    setattr(settings, name, value)
    assert client.get(mailbox.secret_path()).status_code == 404
    assert not render_to_string("notices/_check_mail.html").strip()


def test_a_public_club_with_no_mail_says_so_and_promises_none(north, settings):
    browser = pages(north)
    assert "This club sends no mail" not in browser.get("/settings/notices/").text
    settings.GINCLUB_URL = "http://127.0.0.1:8000"
    assert "This club sends no mail" in browser.get("/settings/notices/").text
    EmailAddress.objects.update(verified=False)
    for path in ("/", "/settings/notices/"):
        page = browser.get(path).text
        assert page.count("This club sends no mail") == 1
        assert "link in our mail" not in page
        assert "Send the link again" not in page


def test_only_the_newest_mails_are_kept(monkeypatch):
    monkeypatch.setattr(mailbox, "KEPT", 2)
    write("second")
    write("third")
    assert [mailbox.read(name).subject for name in mailbox.names()] == ["third", "second"]
