"""A real SMTP server that refuses, dawdles and limits, as real ones do."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse

from ginclub.notices.channels.mail import blocking
from ginclub.notices.channels.mail import smtp as backend
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.channels.mail.addresses import trouble_of
from ginclub.notices.channels.mail.transport import MOST_CONNECTIONS
from ginclub.notices.faults import channel_faults
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, NoticeKind
from ginclub.notices.tasks import send_due_mail
from ginclub.operations.checkup.club import check_outbox
from tests.harness.notices import send_welcome_mail
from tests.harness.players import make_player
from tests.harness.programs import Smtp, eventually

pytestmark = pytest.mark.once
MAIL = Notice.objects.filter(channel="mail")
SPAM = "554 5.7.1 Message rejected as spam"


class Moody(Smtp):
    to_greeting = to_recipient = None
    spam = None  # a subject
    to_text = "250 OK"
    delay = 0
    most_at_once = 100
    is_holding = False  # the answer to every mail but a sign-in code

    def __init__(self):
        super().__init__()
        self.at_once = self.busiest = self.greetings = 0

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.greetings += 1
        session.host_name = hostname
        return [self.to_greeting] if self.to_greeting else responses

    async def handle_HELO(self, server, session, envelope, hostname):
        return self.to_greeting

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.to_recipient and address.startswith("north"):
            return self.to_recipient
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.at_once >= self.most_at_once:
            return "432 4.3.2 Concurrent connections limit exceeded"
        await super().handle_DATA(server, session, envelope)
        if self.messages[-1]["Subject"] == self.spam:
            return SPAM
        is_code, self.at_once = self.messages[-1]["Subject"] == "Code", self.at_once + 1
        self.busiest = max(self.busiest, self.at_once)
        try:
            await asyncio.sleep(self.delay)
            while self.is_holding and not is_code:
                await asyncio.sleep(0.01)
        finally:
            self.at_once -= 1
        return self.to_text


@pytest.fixture
def server(configure):
    with Moody() as server:
        configure(EMAIL_URL=server.url)
        yield server


def keep_trying(clock, hours):
    for _ in range(hours):
        send_due_mail()
        clock.run(hours=1)


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("to_recipient", "550 Sender verify failed"),
        ("to_recipient", "550 5.4.5 Daily user sending limit exceeded"),
        ("to_recipient", "550-Verification failed\r\n550-550 5.1.1 User unknown\r\n550 Refused"),
        ("to_recipient", "554 5.7.1 Relay access denied"),
        ("to_recipient", "450 4.2.0 Greylisted"),
        ("to_text", "550 5.4.5 Daily user sending limit exceeded"),
        ("to_text", "554 Message rejected: Email address is not verified."),
        ("to_text", "421 4.3.0 Try again later"),
    ],
)
def test_a_fault_that_may_be_mended_is_shown_and_costs_no_mail(
    server, north, tell, clock, step, answer
):
    setattr(server, step, answer)
    tell(north)
    send_due_mail()
    assert answer.splitlines()[-1][4:] in channel_faults()["mail"]
    delattr(server, step)
    server.messages.clear()
    keep_trying(clock, 2)
    assert len(server.messages) == 1
    assert not channel_faults()


@pytest.mark.parametrize(
    "answer",
    ["550 5.1.1 No such user", "550 5.7.1 No such user!", "550 5.2.1 Disabled", "556 No MX"],
)
def test_a_mail_is_dropped_on_evidence_about_its_recipient(server, north, tell, answer):
    server.to_recipient = answer
    tell(north)
    send_due_mail()
    assert not MAIL.exists()
    assert not channel_faults()


def test_a_refused_welcome_marks_its_address(server, north):
    server.to_recipient = "550 5.1.1 No such user"
    send_welcome_mail(address=north.email, player=north, message=Message("Welcome", [], "", ""))
    send_due_mail()
    assert trouble_of(north) == "bounce"


def test_a_mail_is_given_up_only_after_a_week_while_others_get_through(
    server, north, south, tell, clock
):
    server.to_recipient = "550 Refused"
    tell(north)
    for day in range(8):
        tell(south)
        keep_trying(clock, 2)
        assert MAIL.exists() == (day < 7)
        clock.run(days=1)
    assert len(server.messages) == 8


def test_an_answer_names_no_recipient_and_none_comes_of_a_complaint(server, north, tell):
    server.to_recipient = "550 <north@example.org> refused"
    tell(north, kind=NoticeKind.MODERATION)
    send_due_mail()
    assert not channel_faults()
    tell(north)
    send_due_mail()
    assert channel_faults() == {"mail": "550 <…@example.org> refused"}


@pytest.mark.parametrize("kind", [NoticeKind.TURN, NoticeKind.RESULT])
def test_a_text_that_alone_is_refused_as_spam_is_soon_dropped(
    server, north, south, tell, clock, kind
):
    server.spam = "Pills"
    tell(north, "Pills", kind=kind)
    send_due_mail()
    for _ in range(5):
        tell(south)
        keep_trying(clock, 1)
    assert len(server.to(north.email)) in (3, 4)
    assert not MAIL.exclude(due_at=None).exists()


def welcome(player, count):
    for _ in range(count):
        message = Message("Welcome", [], "", "")
        send_welcome_mail(address=player.email, player=player, message=message)


def ask_for_a_code(player):
    send_account_mail(address=player.email, player=player, message=Message("Code", [], "", ""))


def sweep_for(clock, minutes, every=1):
    for _ in range(0, minutes, every):
        send_due_mail()
        clock.run(minutes=every)


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("to_text", "554 5.7.1 Message rejected under suspicion of SPAM"),
        ("to_text", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
        ("to_text", "550 5.4.5 Daily user sending limit exceeded"),
        ("to_recipient", "550 In words that nobody foresaw"),
        ("to_recipient", "451 4.7.1 Over the quota"),
        ("to_greeting", "554 5.7.1 Client host blocked"),
    ],
)
def test_a_blocked_account_loses_no_mail_and_is_seldom_tried(server, north, clock, step, answer):
    setattr(server, step, answer)
    welcome(north, 40)
    sweep_for(clock, 10)
    assert server.greetings <= MOST_CONNECTIONS + 7
    sweep_for(clock, 120, every=5)
    server.greetings = 0
    sweep_for(clock, 240, every=10)
    assert server.greetings == 4
    assert MAIL.count() == 40
    status = check_outbox().text
    assert "refuses all mail" in status
    assert answer[4:] in status

    delattr(server, step)
    server.messages.clear()
    sweep_for(clock, 70, every=10)
    assert len(server.messages) == 40
    assert check_outbox().text == "No notice is overdue."


@pytest.fixture
def blocked(server, north, clock):
    """The account was blocked for hours, and has just been mended."""
    server.to_text = SPAM
    welcome(north, 20)
    sweep_for(clock, 180, every=10)
    with pytest.raises(CommandError, match=SPAM):
        call_command("sendtestemail", "admin@example.org")
    del server.to_text
    server.messages.clear()
    send_due_mail()
    assert not server.messages


def test_a_test_mail_ends_the_wait_and_codes_and_reminders_go_first(
    server, blocked, north, tell, monkeypatch
):
    monkeypatch.setattr("ginclub.notices.channels.mail.transport.MOST_CONNECTIONS", 1)
    tell(north, "Reminder", kind=NoticeKind.REMINDER)
    call_command("sendtestemail", "admin@example.org")
    assert not blocking.next_try()
    ask_for_a_code(north)
    send_due_mail()
    subjects = [mail["Subject"] for mail in server.messages[1:]]
    assert sorted(subjects[:2]) == ["Code", "Reminder"]
    assert subjects[2:] == ["Welcome"] * 20


def test_whoever_asks_for_a_link_is_told_while_all_mail_is_refused(server, blocked, client):
    assert "is not getting through" in client.get(reverse("account_reset_password_done")).text
    call_command("sendtestemail", "admin@example.org")
    assert "is not getting through" not in client.get(reverse("account_reset_password_done")).text


def test_a_sign_in_code_is_tried_during_the_wait_and_ends_it(server, blocked, north):
    ask_for_a_code(north)
    send_due_mail()
    assert [mail["Subject"] for mail in server.messages] == ["Code"] + ["Welcome"] * 20


def test_many_sign_in_codes_try_a_blocked_account_once_a_minute(server, blocked, north):
    server.to_text = SPAM
    for _ in range(5):
        ask_for_a_code(north)
        send_due_mail()
    assert len(server.messages) == 1


def test_a_few_bad_addresses_hold_other_mail_a_minute_at_most(server, north, south, tell, clock):
    server.to_recipient = "550 Unrouteable address"
    welcome(north, 3)
    sweep_for(clock, 300, every=10)
    for count in range(1, 4):
        send_due_mail()
        tell(south)
        sweep_for(clock, 2)
        assert len(server.messages) == count


def test_the_answer_to_the_text_is_awaited_beyond_the_timeout(server, north, tell, settings):
    settings.EMAIL_TIMEOUT, server.delay = 1, 1.2
    tell(north)
    send_due_mail()
    assert len(server.messages) == 1
    assert not MAIL.exists()


def test_a_text_that_is_never_answered_goes_three_times(server, north, tell, clock, monkeypatch):
    monkeypatch.setattr(backend, "TEXT_TIMEOUT", 0.1)
    server.delay = 30
    tell(north)
    keep_trying(clock, 6)
    eventually(lambda: len(server.messages) == 3)
    assert not MAIL.exists()


def test_a_sender_and_a_recipient_may_have_cyrillic_domains(server, db, tell, configure):
    configure(GINCLUB_MAIL_FROM='"Клуб, «Джин»" <club@клуб.рф>')
    tell(make_player("anna", email="anna@почта.рф"))
    send_due_mail()
    [mail] = server.to("anna@xn--80a1acny.xn--p1ai")
    [sender] = mail["From"].addresses
    assert (sender.display_name, sender.domain) == ("Клуб, «Джин»", "xn--90ard6a.xn--p1ai")


def test_a_server_that_takes_two_at_once_fails_no_mail(server, north, tell, clock):
    server.delay, server.most_at_once = 0.1, 2
    for _ in range(10):
        tell(north)
    send_due_mail()
    assert len(server.messages) == 10
    assert not channel_faults()


@pytest.mark.django_db(transaction=True)
def test_a_sign_in_code_passes_a_backlog_that_holds_every_connection(server, north, tell):
    def sweep():
        send_due_mail()
        connection.close()

    server.is_holding = True
    for _ in range(10):
        tell(north)
        send_welcome_mail(address=north.email, player=north, message=Message("Hello", [], "", ""))
    with ThreadPoolExecutor() as pool:
        worker = pool.submit(sweep)
        try:
            eventually(lambda: server.at_once == MOST_CONNECTIONS)
            send_account_mail(
                address=north.email, player=north, message=Message("Code", [], "", "")
            )
            eventually(lambda: len(server.messages) > MOST_CONNECTIONS)
            assert server.messages[-1]["Subject"] == "Code"
        finally:
            server.is_holding = False
        worker.result()
    assert len(server.messages) == 21
