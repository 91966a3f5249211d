"""Sending the mail that is due, and settling what became of each."""

import logging
from collections import defaultdict, deque
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.core.mail import EmailMessage
from django.db.models import F
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.notices import faults
from ginclub.notices.channels.base import Channel, send_due
from ginclub.notices.channels.mail import MAIL, account_mail, addresses, compose, turns
from ginclub.notices.channels.mail.answers import Failure, Meaning
from ginclub.notices.channels.mail.transport import Transport
from ginclub.notices.holds import RECHECK
from ginclub.notices.lease import LONGEST_PAUSE, MOST_FAILURES, Lease
from ginclub.notices.models import UNCONDITIONAL_KINDS, Notice, NoticeKind, Preferences

logger = logging.getLogger(__name__)

# Before each further copy of a mail that was handed over and got no answer. Then it is let be.
PAUSES_AFTER_SILENCE = (timedelta(), timedelta(hours=1))


class Mail(Channel):
    label = pgettext_lazy("channel", "Mail")

    def send(self, lease: Lease) -> None:
        if not faults.is_paused(MAIL):
            with closing(Transport[Parcel]()) as transport:
                _Sweep(lease, transport).run()

    def holds_until(self, notice: Notice, preferences: Preferences) -> datetime | None:
        return turns.holds_until(notice, preferences) if notice.kind == NoticeKind.TURN else None


def send_due_mail() -> None:
    send_due(MAIL)


@dataclass
class Parcel:
    """The notices of one mail: a single one, or a player's turns."""

    due: list[Notice]
    listed: list[Notice] = field(default_factory=list)  # the turns that it tells of

    @property
    def is_urgent(self) -> bool:
        return self.due[0].kind == NoticeKind.ASKED_FOR

    @property
    def turns_of(self) -> Player | None:
        return self.due[0].player if self.due[0].kind == NoticeKind.TURN else None


class _Sweep:
    def __init__(self, lease: Lease, transport: Transport[Parcel]) -> None:
        self.lease, self.transport = lease, transport
        self.urgent, self.others = deque[Parcel](), deque[Parcel]()

    def run(self) -> None:
        while not self.transport.stopped and (self._next_queue() or self.transport.is_busy):
            queue = self.urgent or self.others
            if queue and self.transport.is_ready(urgent=queue is self.urgent):
                self._hand_over(queue.popleft())
            else:
                self._settle_answers()
        while self.transport.is_busy:
            self._settle_answers()
        if self.transport.stopped:
            self._give_back(self.transport.stopped)

    def _next_queue(self) -> deque[Parcel]:
        """Before every mail it looks for a sign-in code, which is always the next out."""
        if not self.urgent:
            self._enqueue(self.lease.take(NoticeKind.ASKED_FOR))
        while not (self.urgent or self.others) and (notices := self.lease.take()):
            self._enqueue(notices)
        return self.urgent or self.others

    def _enqueue(self, notices: list[Notice]) -> None:
        players = {n.player for n in notices if n.player and n.kind not in UNCONDITIONAL_KINDS}
        reachable = addresses.reachable(players)
        mails = defaultdict(list)
        for notice in notices:
            if notice.kind in UNCONDITIONAL_KINDS or notice.player in reachable:
                key = notice.player_id if notice.kind == NoticeKind.TURN else notice.pk
                mails[notice.kind, key].append(notice)
            elif notice.kind in (NoticeKind.TURN, NoticeKind.REMINDER):
                # These go once there is a sound address.
                self.lease.put_off(notice, timezone.now() + max(turns.between_mails(), RECHECK))
            else:
                self.lease.drop(notice)
        for parcel in map(Parcel, mails.values()):
            self._queue_for(parcel).append(parcel)

    def _queue_for(self, parcel: Parcel) -> deque[Parcel]:
        return self.urgent if parcel.is_urgent else self.others

    def _hand_over(self, parcel: Parcel) -> None:
        """It is put into words only now that a connection waits for it."""
        parcel.due = [notice for notice in parcel.due if self.lease.still_holds(notice)]
        if parcel.due:
            with self.lease.skip_on_error(*parcel.due):
                player = parcel.turns_of
                mail = self._write_turns(parcel, player) if player else self._write(parcel.due[0])
                if mail:
                    self.transport.hand_over(mail, parcel)

    def _write(self, notice: Notice) -> EmailMessage | None:
        if notice.player and notice.kind not in UNCONDITIONAL_KINDS:
            message = self.lease.write(notice, notice.player)
            kind = NoticeKind(notice.kind)
            return compose.notice_mail(notice.player, kind, [message]) if message else None
        mail = account_mail.compose_account_mail(notice)
        if mail is None:
            self.lease.drop(notice)
        return mail

    def _write_turns(self, parcel: Parcel, player: Player) -> EmailMessage | None:
        if not turns.reserve(player):
            for notice in parcel.due:
                self.lease.put_off(notice, timezone.now() + RECHECK)
            return None
        messages = turns.write_all(self.lease, player)
        parcel.due = [notice for notice in parcel.due if notice in messages]
        parcel.listed = list(messages)
        if not parcel.due:
            turns.release(player)
            return None
        return compose.notice_mail(player, NoticeKind.TURN, list(messages.values()))

    def _settle_answers(self) -> None:
        for parcel, failure in self.transport.answers():
            if failure is None:
                faults.note_delivery(parcel.due[0])
                self._finish(parcel)
            else:
                self._settle(parcel, failure)
        self.lease.save()  # at once, so that a killed worker repeats only what was on its way

    def _finish(self, parcel: Parcel) -> None:
        if player := parcel.turns_of:
            turns.mark_told(self.lease, player, parcel.listed)
        else:
            self.lease.drop(parcel.due[0])

    def _settle(self, parcel: Parcel, failure: Failure) -> None:
        meaning, silences = failure.meaning, min(notice.silences for notice in parcel.due)
        if meaning not in (Meaning.NO_SUCH_RECIPIENT, Meaning.SLOW_DOWN):
            faults.note_failure(parcel.due[0], failure.answer)
        if meaning in (Meaning.NO_SUCH_RECIPIENT, Meaning.TEXT_REFUSED) or (
            meaning is Meaning.UNANSWERED and silences >= len(PAUSES_AFTER_SILENCE)
        ):
            logger.warning("A mail will not be tried again: %s", failure.answer)
            self._finish(parcel)
            if meaning is Meaning.NO_SUCH_RECIPIENT:
                account_mail.note_refusal(parcel.due[0])
            return
        if player := parcel.turns_of:
            turns.release(player)
        if meaning is Meaning.SLOW_DOWN:
            self._queue_for(parcel).appendleft(parcel)
            return
        logger.warning("A mail was not sent, and will be tried again: %s", failure.answer)
        pause = min(failure.wait or timedelta(), LONGEST_PAUSE)
        if meaning is Meaning.UNANSWERED:
            pause = PAUSES_AFTER_SILENCE[silences]
            ids = [notice.pk for notice in parcel.due]
            Notice.objects.filter(pk__in=ids).update(silences=F("silences") + 1)
        for notice in parcel.due:
            # While no mail at all gets through, the fault is not this one's.
            is_hopeless = notice.failures >= MOST_FAILURES and faults.has_delivered_lately(MAIL)
            self.lease.retry(notice, at_least=pause, for_ever=not is_hopeless)

    def _give_back(self, why: Failure) -> None:
        """Once the server is down or has asked for a long wait, the rest do not knock in turn."""
        is_pause = why.meaning is Meaning.SLOW_DOWN
        wait = min(why.wait or timedelta(), LONGEST_PAUSE)
        until = timezone.now() + wait
        if is_pause:
            faults.pause(MAIL, wait)
        notices = [notice for parcel in (*self.urgent, *self.others) for notice in parcel.due]
        for notice in {notice.kind: notice for notice in notices}.values():
            faults.note_failure(notice, why.answer)
        for notice in notices:
            if is_pause:
                self.lease.put_off(notice, until)
            else:
                self.lease.retry(notice, for_ever=True)
