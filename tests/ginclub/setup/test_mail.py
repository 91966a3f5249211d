import json
from collections import Counter
from dataclasses import replace
from io import StringIO
from urllib.parse import urlencode

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.core.mail import get_connection
from django.core.management import CommandError, call_command

from ginclub.notices.channels.mail import allowance
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.notices.tasks import send_due_mail
from ginclub.setup import services
from ginclub.setup.forms.mail import ProviderForm
from ginclub.setup.models import Change
from ginclub.state.config import Config, choose, config, stored_choices
from tests.harness.notices import send_welcome_mail
from tests.harness.programs import Smtp, free_port
from tests.harness.web_service import WebService

FORM = "application/x-www-form-urlencoded"
SECRET = "p@ss/w:rd%20$x"


class GuardedSmtp(Smtp):
    password = SECRET

    def start(self):
        def check(server, session, envelope, mechanism, login):
            return AuthResult(success=login.password.decode() == self.password, handled=False)

        self.controller = Controller(
            self, "127.0.0.1", self.port, authenticator=check, auth_require_tls=False
        )
        self.controller.start()


@pytest.fixture
def server():
    with GuardedSmtp() as smtp:
        yield smtp


@pytest.fixture
def details(server):
    where = {"host": "127.0.0.1", "port": server.port, "security": "smtp"}
    return where | {
        "user": "a@b",
        "password": SECRET,
        "sender": "c@gin.example",
        "to": "o@x.example",
    }


def post_a_mail(send, player, subject="Hello"):
    send(address=player.email, player=player, message=Message(subject, ["Hello"], "", ""))


def test_a_server_that_passes_the_test_carries_the_clubs_mail(browser, server, details, north):
    page = browser.post("/setup/mail/smtp/", details, follow=True)
    assert "250 OK" in page.text
    post_a_mail(send_account_mail, north)
    send_due_mail()
    call_command("sendtestemail", "shell@x.example", stdout=StringIO())
    assert [mail.recipients for mail in server.messages] == [
        ["o@x.example"],
        [north.email],
        ["shell@x.example"],
    ]
    assert {mail["From"] for mail in server.messages} == {"Gin Club <c@gin.example>"}
    for path in ("/setup/", "/setup/mail/", "/setup/mail/smtp/", "/status/"):
        text = browser.get(path).text
        assert "w:rd" not in text
        assert "w%3Ard" not in text
    assert [(one.kind, one.detail) for one in Change.objects.all()] == [("mail", "127.0.0.1")]
    browser.post("/setup/mail/", {"off": ""})
    assert config.GINCLUB_LOCAL_MAIL
    assert stored_choices() == {}


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ({"password": "mistyped"}, "password was refused"),
        ({"port": free_port()}, "cannot be reached"),
        ({"security": "smtp+ssl"}, "does not work with this encryption"),
        ({"security": "smtp+tls"}, "does not work with this encryption"),
        ({"password": "пароль"}, "Only Latin letters"),
        ({"host": "smtp://127.0.0.1"}, "only the server’s name"),
    ],
)
def test_a_failed_test_says_what_to_do_and_keeps_what_worked(browser, details, slip, advice):
    browser.post("/setup/mail/smtp/", details)
    before = stored_choices()
    page = browser.post("/setup/mail/smtp/", details | slip)
    assert page.status_code >= 400
    assert advice in page.text
    assert "mistyped" not in page.text
    assert stored_choices() == before != {}


def test_no_admin_reads_a_secret_that_the_server_quotes(browser, server, details, north, caplog):
    def quote(*arguments):
        return AuthResult(success=False, handled=False, message=f"535 {SECRET[4:]}: wrong")

    server.password = SECRET[4:]  # with no @, before which any word is hidden
    browser.post("/setup/mail/smtp/", details | {"password": server.password})
    server.controller.SMTP_kwargs["authenticator"] = quote
    post_a_mail(send_account_mail, north)
    send_due_mail()
    said = browser.get("/status/").text
    assert said.count("…: wrong") == 2  # by the check of mail, and by that of the outbox
    assert "w:rd" not in said + caplog.text


def test_a_test_tapped_twice_goes_once_and_asks_the_owner_to_confirm(browser, server, details):
    EmailAddress.objects.update(verified=False)
    browser.get("/setup/mail/smtp/")
    form = details | {"to": "olga@example.org", "csrfmiddlewaretoken": "a" * 64}
    for _ in range(2):
        answer = browser.post("/setup/mail/smtp/", urlencode(form), content_type=FORM)
        assert answer["Location"] == "/setup/mail/"
    send_due_mail()
    _test, confirmation = server.to("olga@example.org")
    assert "/accounts/confirm-email/" in confirmation.get_body("plain").get_content()


def test_a_saved_password_goes_only_where_it_went_before(browser, details):
    browser.post("/setup/mail/smtp/", details)
    kept = details | {"password": "", "mails_a_day": 40}
    assert browser.post("/setup/mail/smtp/", kept).status_code == 302
    assert allowance.mails_a_day() == 40
    with GuardedSmtp() as other:
        page = browser.post("/setup/mail/smtp/", kept | {"port": other.port})
    assert "enter this again" in page.text
    assert not other.messages


def test_a_mailbox_needs_only_its_address_and_password(browser, server, monkeypatch):
    local = replace(services.MAILBOXES["gmail"], scheme="smtp", host="127.0.0.1", port=server.port)
    monkeypatch.setitem(services.MAILBOXES, "gmail", local)
    monkeypatch.setitem(allowance.OF_MAILBOXES, "127.0.0.1", 500)
    server.password = "abcdefghijklmnop"
    form = browser.get("/setup/mail/gmail/").context["form"]
    typed = {field.name: field.value() or "" for field in form}
    typed |= {"user": "club@gmail.example", "password": "abcd efgh\xa0ijkl mnop "}
    page = browser.post("/setup/mail/gmail/", typed, follow=True)
    assert server.to("olga@example.org")[0]["From"] == "Gin Club <club@gmail.example>"
    assert "Gmail" in page.text
    assert "1 / 500" in page.text


class Postal(WebService):
    def answer(self, request, body):
        if (key := request.headers["X-Server-API-Key"]) != "right-key":
            return 401, {}, f"No such key: {key}".encode()
        sent = {"message_id": "1", "messages": {json.loads(body)["to"][0]: {"id": 1}}}
        return 200, {}, json.dumps({"status": "success", "data": sent}).encode()


def test_a_provider_takes_the_place_of_a_server_and_its_password(browser, details):
    browser.post("/setup/mail/smtp/", details)
    with Postal() as postal:
        typed = details | {"api_url": f"http://{postal.host}", "api_key": "wrong-key"}
        page = browser.post("/setup/mail/postal/", typed).text
        assert "refuses the key" in page
        assert "No such key" in page
        assert "wrong-key" not in page
        page = browser.post("/setup/mail/postal/", typed | {"api_key": "right-key"}, follow=True)
    assert "queued" in page.text
    assert config.GINCLUB_MAIL_PROVIDER == "postal"
    assert "EMAIL_URL" not in stored_choices()


@pytest.mark.parametrize("name", services.PROVIDERS)
def test_each_provider_is_asked_for_all_that_its_backend_needs(owner, rf, name):
    typed = dict.fromkeys(map(str.lower, services.PROVIDERS[name].needs), "typed")
    typed["api_url"] = next(iter(services.PROVIDERS[name].api_urls), "http://127.0.0.1:9/")
    request = rf.post("/", typed | {"sender": "c@gin.example", "to": "o@x.example"})
    request.user = owner
    form = ProviderForm(request, name)
    assert form.is_valid(), form.errors
    backend = get_connection(**Config(form.choices()).mail_options)  # which connects to nothing
    assert "typed" in vars(backend).values()


def test_a_variable_fixes_the_way_and_leaves_the_rest(browser, details, smtp, fix):
    browser.post("/setup/mail/smtp/", details)
    backend = "ginclub.notices.channels.mail.smtp.Backend"
    server = {"EMAIL_HOST": "127.0.0.1", "EMAIL_PORT": smtp.port, "EMAIL_BACKEND": backend}
    fix("EMAIL_URL", GINCLUB_LOCAL_MAIL=False, **server)
    config.expire()
    assert "EMAIL_URL has fixed this" in browser.post("/setup/mail/smtp/", follow=True).text
    browser.post("/setup/mail/", details | {"mails_a_day": 9})
    assert len(smtp.messages) == 1
    assert allowance.mails_a_day() == 9


def test_sendtestemail_fails_when_nothing_was_sent(db):
    with pytest.raises(CommandError, match="reaches nobody"):
        call_command("sendtestemail", "o@x.example")
    with pytest.raises(CommandError, match="required"):
        call_command("sendtestemail")


def test_the_days_allowance_holds_and_leaves_room_for_the_urgent(clock, smtp, north):
    def sent():
        send_due_mail()
        return Counter(mail["Subject"] for mail in smtp.messages)

    choose({"EMAIL_URL": smtp.url, "GINCLUB_MAILS_A_DAY": "10"})
    for _ in range(9):
        post_a_mail(send_welcome_mail, north, "Welcome")
    assert sent() == {"Welcome": 6}
    for _ in range(5):
        post_a_mail(send_account_mail, north, "Code")
    assert sent() == {"Welcome": 6, "Code": 4}
    clock.run(seconds=24 * 3600 - 1)
    assert sent() == {"Welcome": 6, "Code": 4}
    clock.run(seconds=3601)
    assert sent() == {"Welcome": 9, "Code": 5}


def test_a_mail_that_was_refused_spends_nothing(clock, north):
    class Refusing(Smtp):
        async def handle_DATA(self, *arguments):
            return "451 Later"

    with Refusing() as smtp:
        choose({"EMAIL_URL": smtp.url, "GINCLUB_MAILS_A_DAY": "10"})
        post_a_mail(send_account_mail, north)
        send_due_mail()
    assert allowance.spent() == 0
