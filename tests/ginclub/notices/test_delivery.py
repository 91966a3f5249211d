"""Retries, leases and sweeps."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ginclub.notices import backlog, lease, tasks
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, NoticeKind
from ginclub.notices.tasks import send_due_mail
from ginclub.sweeps import row_failed
from tests.harness.matches import new_match, play
from tests.harness.players import make_player
from tests.harness.programs import eventually

MAIL = Notice.objects.filter(channel="mail")


def server_down():
    return mock.patch.object(EmailBackend, "open", side_effect=ConnectionRefusedError)


def in_a_thread(pool, function):
    def run():
        try:
            function()
        finally:
            connection.close()

    return pool.submit(run)


@pytest.mark.parametrize("kind", [NoticeKind.TURN, NoticeKind.RESULT])
def test_a_failed_send_is_tried_again_ever_later_up_to_a_quarter_hour(
    north, clock, sent, tell, kind
):
    tell(north, kind=kind)
    with server_down() as tries:
        sent()
        for pause in (2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900):
            tries.reset_mock()
            clock.run(seconds=pause - 1)
            sent()
            assert not tries.called
            clock.run(seconds=1)
            sent()
            assert tries.called
    assert backlog.overdue_notices() == 2  # the push too, which no worker has taken
    clock.run(seconds=900)
    assert len(sent()) == 1


def test_a_retry_is_dropped_once_the_turn_is_played(north, south, clock, sent):
    match = new_match(north, south)
    with server_down():
        sent()
    play(match, "pass")
    clock.run(seconds=2)
    assert [mail.to for mail in sent()] == [[south.email]]


def test_a_turn_played_while_the_server_is_slow_to_greet_is_not_called(north, south, clock, sent):
    match = new_match(north, south)
    with mock.patch.object(EmailBackend, "open", side_effect=lambda: play(match, "pass")):
        assert [mail.to for mail in sent()] == [[south.email]]


def test_a_sign_in_mail_goes_ahead_of_a_backlog(north, clock, sent, tell, monkeypatch):
    monkeypatch.setattr("ginclub.notices.lease.BATCH", 2)
    for _ in range(5):
        tell(north)
    clock.run(seconds=1)
    send_account_mail(address="new@example.org", player=None, message=Message("Code", [], "", ""))
    subjects = [mail.subject for mail in sent()]
    assert len(subjects) == 6
    assert subjects[0] == "Code"


def test_account_mail_is_sent_for_as_long_as_it_works(clock, sent):
    code = Message("Code", [], "", "", expires_at=timezone.now() + timedelta(minutes=10))
    for message in (code, Message("Link", [], "", "")):
        send_account_mail(address="new@example.org", player=None, message=message)
    clock.run(days=2)
    assert [mail.subject for mail in sent()] == ["Link"]
    send_account_mail(address="new@example.org", player=None, message=message)
    clock.run(days=4)
    assert not sent()
    assert not MAIL.exists()


def test_a_notice_that_raises_is_reported_and_the_others_go_on(north, south, clock, sent, tell):
    tell(north, writer="no such writer")
    tell(south)
    with mock.patch.object(row_failed, "send_robust") as report:
        assert [mail.to for mail in sent()] == [[south.email]]
    assert report.call_count == 1
    assert MAIL.get().failures == 1


def test_a_dead_workers_notices_go_when_its_lease_ends(north, clock, sent, tell):
    tell(north)
    dead = lease.Lease("mail", lambda notice, preferences: None)
    [notice] = dead.take()
    assert not sent()
    clock.run(seconds=lease.TERM.total_seconds())
    assert len(sent()) == 1
    assert not dead.still_holds(notice)


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_workers_side_by_side_send_each_notice_once(mailoutbox, tell, monkeypatch):
    monkeypatch.setattr(lease, "BATCH", 3)
    monkeypatch.setattr(lease, "TERM", timedelta(minutes=1))
    players = [make_player(f"player{n}") for n in range(8)]
    for kind in (NoticeKind.TURN, NoticeKind.RESULT, NoticeKind.TURN):
        for player in players:
            tell(player, kind=kind)
    with ThreadPoolExecutor(4) as pool:
        for worker in [in_a_thread(pool, send_due_mail) for _ in range(4)]:
            worker.result()
    assert sorted((mail.to[0], mail.subject) for mail in mailoutbox) == [
        (player.email, subject)
        for player in players
        for subject in ("News", "Your turn in 2 matches")
    ]


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_a_slow_send_keeps_its_lease_and_delays_no_move(north, south, monkeypatch):
    monkeypatch.setattr(lease, "TERM", timedelta(seconds=1.5))
    match, entered, answered = new_match(north, south), threading.Event(), threading.Event()
    call = MAIL.filter(kind=NoticeKind.TURN).values_list("due_at", flat=True)

    def slowly(backend, mails):
        entered.set()
        return answered.wait(60)

    with mock.patch.object(EmailBackend, "send_messages", slowly), ThreadPoolExecutor() as pool:
        worker = in_a_thread(pool, send_due_mail)
        try:
            assert entered.wait(30)
            first = call.get()
            eventually(lambda: call.get() > first, what="the lease to be renewed")
            assert play(match, "pass").turn == 1
        finally:
            answered.set()
        worker.result()


@pytest.mark.both_databases
def test_an_idle_sweep_is_one_query_that_reads_only_an_index(north, db):
    later = timezone.now() + timedelta(hours=1)
    waiting = (Notice(player=north, channel=c, due_at=later) for c in ["mail", "push"] * 1000)
    Notice.objects.bulk_create(waiting)
    with CaptureQueriesContext(connection) as queries:
        tasks.look_for_notices()
    [query] = queries
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE notices_notice")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {query['sql']}")
        plan = str(cursor.fetchall())
    assert "notice_due" in plan
    assert "SCAN" not in plan
    assert "Seq Scan" not in plan
