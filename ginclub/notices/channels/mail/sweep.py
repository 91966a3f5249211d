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
from ginclub.notices.channels.base import Channel
from ginclub.notices.channels.mail import (
    MAIL,
    account_mail,
    addresses,
    allowance,
    blocking,
    compose,
    digest,
)
from ginclub.notices.channels.mail.answers import Failure, Meaning
from ginclub.notices.channels.mail.transport import Transport
from ginclub.notices.holds import RECHECK
from ginclub.notices.lease import LONGEST_PAUSE, Lease
from ginclub.notices.models import (
    UNCONDITIONAL_KINDS,
    ChannelState,
    Notice,
    NoticeKind,
    Preferences,
)

logger = logging.getLogger(__name__)

# Before each further copy of a mail that was handed over and got no answer. Then it is let be.
PAUSES_AFTER_SILENCE = (timedelta(), timedelta(hours=1))
TRIED_FOR = timedelta(days=7)  # a mail that is refused while others go through
WAIT_FOR_AN_ADDRESS = (NoticeKind.TURN, NoticeKind.REMINDER, NoticeKind.MODERATION)
LONGEST_WITHOUT_AN_ADDRESS = timedelta(days=30)


class Mail(Channel):
    label = pgettext_lazy("channel", "Mail")

    def send(self, lease: Lease) -> None:
        server = blocking.server_state()
        if blocking.may_try(server):
            with closing(Transport[Parcel]()) as transport:
                _Sweep(lease, transport, server).run()

    def holds_until(self, notice: Notice, preferences: Preferences) -> datetime | None:
        return digest.holds_until(notice, preferences) if notice.in_digest else None


@dataclass
class Parcel:
    """The notices of one mail: a single one, a player's reminders, or their digest."""

    due: list[Notice]
    listed: list[Notice] = field(default_factory=list)  # all that a digest tells of

    @property
    def is_urgent(self) -> bool:
        return self.due[0].kind == NoticeKind.ASKED_FOR

    @property
    def digest_of(self) -> Player | None:
        return self.due[0].player if self.due[0].in_digest else None


def _mail_of(notice: Notice) -> object:
    """The same for the notices that share a mail."""
    if notice.in_digest or notice.kind == NoticeKind.REMINDER:
        return notice.player_id, notice.in_digest
    return notice.pk


class _Sweep:
    def __init__(self, lease: Lease, transport: Transport[Parcel], server: ChannelState) -> None:
        self.lease, self.transport, self.server = lease, transport, server
        self.urgent, self.others = deque[Parcel](), deque[Parcel]()

    def run(self) -> None:
        while not self.transport.stopped and ((queue := self._next()) or self.transport.is_busy):
            # After a refusal mail goes one at a time, until one has gone through.
            may_go = queue and not (self.server.refusals and self.transport.is_busy)
            if may_go and self.transport.is_ready(urgent=queue is self.urgent):
                self._hand_over(queue.popleft())
            else:
                self._settle_answers()
        while self.transport.is_busy:
            self._settle_answers()
        if self.transport.stopped:
            self._stop(self.transport.stopped)

    def _next(self) -> deque[Parcel]:
        """A sign-in code is always the next out, and reminders go before other mail."""
        # A block is tested with mail that has not been refused, and so may be faultless.
        first = {"refusals": 0} if blocking.is_blocked(self.server) else {}
        if not self.urgent:
            self._enqueue(self.lease.take(kind=NoticeKind.ASKED_FOR, **first))
        for only in (first | {"kind": NoticeKind.REMINDER}, first, {}):
            while not (self.urgent or self.others) and (notices := self.lease.take(**only)):
                self._enqueue(notices)
        return self.urgent or self.others

    def _enqueue(self, notices: list[Notice]) -> None:
        players = {n.player for n in notices if n.player and n.kind not in UNCONDITIONAL_KINDS}
        reachable, now = addresses.reachable(players), timezone.now()
        mails = defaultdict(list)
        for notice in notices:
            is_recent = now - notice.meant_for < LONGEST_WITHOUT_AN_ADDRESS
            if notice.kind in UNCONDITIONAL_KINDS or notice.player in reachable:
                mails[_mail_of(notice)].append(notice)
            elif notice.kind in WAIT_FOR_AN_ADDRESS and is_recent:
                self.lease.put_off(notice, now + max(digest.between_mails(), RECHECK))
            else:
                self.lease.drop(notice)
        for parcel in map(Parcel, mails.values()):
            self._queue_for(parcel).append(parcel)

    def _queue_for(self, parcel: Parcel) -> deque[Parcel]:
        return self.urgent if parcel.is_urgent else self.others

    def _empty_queues(self) -> list[Notice]:
        notices = [notice for parcel in (*self.urgent, *self.others) for notice in parcel.due]
        self.urgent.clear()
        self.others.clear()
        return notices

    def _hand_over(self, parcel: Parcel) -> None:
        """It is put into words only now that a connection waits for it."""
        if not allowance.has_room(parcel.due[0].kind):
            for notice in parcel.due:
                self.lease.put_off(notice, allowance.next_room())
            return
        parcel.due = [notice for notice in parcel.due if self.lease.still_holds(notice)]
        if parcel.due:
            with self.lease.skip_on_error(*parcel.due):
                if mail := self._write(parcel):
                    allowance.spend()
                    self.transport.hand_over(mail, parcel)

    def _write(self, parcel: Parcel) -> EmailMessage | None:
        notice, player = parcel.due[0], parcel.due[0].player
        if player is None or notice.kind in UNCONDITIONAL_KINDS:
            mail = account_mail.compose_account_mail(notice)
            if mail is None:
                self.lease.drop(notice)
            return mail
        if notice.in_digest:
            return self._write_digest(parcel, player)
        if notice.kind == NoticeKind.REMINDER:
            written = digest.write_reminders(self.lease, player, parcel.due)
            parcel.due = list(written)
            return compose.notice_mail(player, written) if written else None
        message = self.lease.write(notice, player)
        return compose.notice_mail(player, {notice: message}) if message else None

    def _write_digest(self, parcel: Parcel, player: Player) -> EmailMessage | None:
        if not digest.reserve(player):
            for notice in parcel.due:
                self.lease.put_off(notice, timezone.now() + RECHECK)
            return None
        written = digest.write_turns(self.lease, player)
        parcel.due = [notice for notice in parcel.due if notice in written]
        parcel.listed = list(written)
        if not parcel.due:
            digest.release(player)
            return None
        return compose.notice_mail(player, written)

    def _settle_answers(self) -> None:
        for parcel, failure in self.transport.answers():
            if failure is None:
                self._settle_delivery(parcel)
            else:
                self._settle_failure(parcel, failure)
        self.lease.save()  # at once, so that a killed worker repeats only what was on its way

    def _settle_delivery(self, parcel: Parcel) -> None:
        faults.note_delivery(parcel.due[0])
        self._finish(parcel)
        if blocking.is_blocked(self.server):
            now = timezone.now()
            for notice in self._empty_queues():  # to be taken again, behind the reminders
                self.lease.put_off(notice, now)
        if self.server.refusals:
            self.server.refusals = 0
            self.lease.save()
            blocking.end_the_wait()

    def _finish(self, parcel: Parcel) -> None:
        if player := parcel.digest_of:
            digest.mark_told(self.lease, player, parcel.listed)
        else:
            for notice in parcel.due:
                self.lease.drop(notice)

    def _settle_failure(self, parcel: Parcel, failure: Failure) -> None:
        meaning, silences = failure.meaning, min(notice.silences for notice in parcel.due)
        if meaning is not Meaning.UNANSWERED:
            allowance.spend(-1)
        if meaning not in (Meaning.NO_SUCH_RECIPIENT, Meaning.SLOW_DOWN):
            faults.note_failure(parcel.due[0], failure.answer)
        if self._is_hopeless(parcel, meaning):
            logger.warning("A mail will not be tried again: %s", failure.answer)
            self._finish(parcel)
            if meaning is Meaning.NO_SUCH_RECIPIENT:
                account_mail.note_unknown_recipient(parcel.due[0])
            return
        if player := parcel.digest_of:
            digest.release(player)
        if meaning is Meaning.SLOW_DOWN:
            self._queue_for(parcel).appendleft(parcel)
            return
        logger.warning("A mail was not sent, and will be tried again: %s", failure.answer)
        pause = min(failure.wait or timedelta(), LONGEST_PAUSE)
        if meaning is Meaning.UNANSWERED:
            pause = PAUSES_AFTER_SILENCE[silences]
            ids = [notice.pk for notice in parcel.due]
            Notice.objects.filter(pk__in=ids).update(silences=F("silences") + 1)
        elif meaning is not Meaning.UNREACHABLE:
            self.server = blocking.note_refusal(parcel.due)
            if blocking.is_blocked(self.server):
                self.transport.stopped = Failure(Meaning.BLOCKED, failure.answer)
            if meaning in (Meaning.REFUSED, Meaning.TEXT_REFUSED):
                pause = max(pause, blocking.wait_after(parcel.due[0].refusals))
        for notice in parcel.due:
            self.lease.retry(notice, at_least=pause, for_ever=True)

    def _is_hopeless(self, parcel: Parcel, meaning: Meaning) -> bool:
        if meaning is Meaning.UNANSWERED:
            return min(notice.silences for notice in parcel.due) >= len(PAUSES_AFTER_SILENCE)
        if meaning in (Meaning.SLOW_DOWN, Meaning.UNREACHABLE):
            return False
        # While no mail at all gets through, the fault is not this one's.
        alone = min(notice.lone_refusals for notice in parcel.due) + 1
        is_at_fault = not self.server.refusals and alone >= blocking.MOST_LONE_REFUSALS
        is_old = timezone.now() - parcel.due[0].meant_for > TRIED_FOR
        return meaning is Meaning.NO_SUCH_RECIPIENT or (
            is_at_fault and (meaning is Meaning.TEXT_REFUSED or is_old)
        )

    def _stop(self, why: Failure) -> None:
        """Once the server is down, refuses all or asks for a long wait, the rest do not knock."""
        if why.meaning is Meaning.REFUSED:  # the connection was, and with it the next mail
            self._settle_failure((self.urgent or self.others).popleft(), why)
        if why.meaning is Meaning.SLOW_DOWN:
            until = timezone.now() + min(why.wait or timedelta(), LONGEST_PAUSE)
            faults.update_state(MAIL, paused_until=until)
        notices = self._empty_queues()
        for notice in {notice.kind: notice for notice in notices}.values():
            faults.note_failure(notice, why.answer)
        now = timezone.now()
        for notice in notices:
            if why.meaning is Meaning.UNREACHABLE:
                self.lease.retry(notice, for_ever=True)
            else:
                self.lease.put_off(notice, now)
