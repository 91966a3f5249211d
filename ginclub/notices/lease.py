"""Taking due notices out of the outbox, so that no two workers send the same one."""

import logging
import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import Error, connection, transaction
from django.db.models import Case, QuerySet, When
from django.utils import timezone

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.models import Player
from ginclub.ids import new_id
from ginclub.notices import quiet
from ginclub.notices.holds import RECHECK, ChannelHold, Holds
from ginclub.notices.messages import WRITERS, Later, Message
from ginclub.notices.models import UNCONDITIONAL_KINDS, Notice
from ginclub.sweeps import Quarantine

logger = logging.getLogger(__name__)

BATCH = 100
# Short, so that a killed worker's notices soon go to another. A living one keeps renewing it.
TERM = timedelta(seconds=9)
LONGEST_PAUSE = timedelta(minutes=15)
MOST_FAILURES = 700  # a week of trying

quarantine = Quarantine("notice")


class Lease:
    """The notices that one worker holds. What is decided about them is written by `save`."""

    def __init__(self, channel: str, channel_hold: ChannelHold) -> None:
        self._channel, self._channel_hold = channel, channel_hold
        self._claim = new_id()
        self._held: set[int] = set()
        self._dropped: list[int] = []
        self._put_off: dict[tuple[datetime, int], list[int]] = defaultdict(list)

    def take(self, **only: object) -> list[Notice]:
        """The next batch of those that are due and wanted, and that nothing holds back."""
        self.save()
        due = Notice.objects.filter(**only).exclude(pk__in=quarantine.ids())
        while taken := self._lock(due.due(self._channel)):
            ready = list(self._sort_out(taken))
            self.save()
            if ready:
                return ready
        return []

    def take_early(self, by: datetime, **only: object) -> list[Notice]:
        """Those that will be due by then, to go with one that is due now."""
        free = Notice.objects.filter(channel=self._channel, claim="", due_at__lte=by, **only)
        return self._lock(free.exclude(pk__in=quarantine.ids()))

    def _lock(self, due: QuerySet[Notice]) -> list[Notice]:
        if not due.exists():  # a read, where a transaction would queue with SQLite's writers
            return []
        with transaction.atomic():
            locked = due.order_by("due_at").select_for_update(skip_locked=True)
            ids = list(locked.values_list("pk", flat=True)[:BATCH])
            due.filter(pk__in=ids).update(claim=self._claim, due_at=timezone.now() + TERM)
        self._held.update(ids)
        return list(self._ours(ids).select_related("player").order_by("meant_for", "pk"))

    def _sort_out(self, notices: list[Notice]) -> Iterator[Notice]:
        holds = Holds(self._channel_hold, notices)
        for notice in notices:
            with self.skip_on_error(notice):
                if notice.player is None or notice.kind in UNCONDITIONAL_KINDS:
                    yield notice
                elif until := holds.until(notice, notice.player):
                    self.put_off(notice, until)
                elif holds.preferences(notice.player).wants(notice.kind, notice.channel):
                    yield notice
                else:
                    self.drop(notice)

    def _ours(self, ids: Collection[int]) -> QuerySet[Notice]:
        return Notice.objects.filter(pk__in=ids, claim=self._claim)

    def _unlocked(self, ids: Collection[int]) -> QuerySet[Notice]:
        """Waiting for a row that a move is cancelling could deadlock with that move."""
        return Notice.objects.filter(pk__in=self._ours(ids).select_for_update(skip_locked=True))

    @contextmanager
    def renewed(self) -> Iterator[None]:
        done = threading.Event()
        renewing = threading.Thread(target=self._renew, args=[done], name="lease", daemon=True)
        renewing.start()
        try:
            yield
        finally:
            done.set()
            renewing.join()

    def _renew(self, done: threading.Event) -> None:
        while not done.wait(TERM.total_seconds() / 3):
            try:
                with transaction.atomic():
                    self._unlocked(self._held.copy()).update(due_at=timezone.now() + TERM)
            except Error as error:
                logger.error("A lease on notices cannot be renewed: %s", error)
            finally:
                connection.close()

    @contextmanager
    def skip_on_error(self, *notices: Notice) -> Iterator[None]:
        """A notice that raises is reported and tried again later. The others go on."""
        with quarantine.skip_on_error(notices[0].pk):
            try:
                yield
            except Exception:
                for notice in notices:
                    self.retry(notice, at_least=timedelta(seconds=quarantine.REST))
                raise

    def still_holds(self, notice: Notice) -> bool:
        """False once it has been cancelled."""
        if self._ours([notice.pk]).exists():
            return True
        self._held.discard(notice.pk)
        return False

    def write(self, notice: Notice, player: Player, by: datetime | None = None) -> Message | None:
        """Its words, if it is still true and its time has come, or will have `by` then."""
        with speaking_to(player):
            message = WRITERS[notice.writer](player, notice.facts)
        now = timezone.now()
        if message is None:
            self.drop(notice)
        elif isinstance(message, Later):
            self.put_off(notice, message.at if message.at > now else now + RECHECK)
        elif (at := _time_for(message, player, now)) > (by or now):
            self.put_off(notice, at)
        else:
            return message
        return None

    def drop(self, notice: Notice) -> None:
        """It is sent, or never will be."""
        self._dropped.append(notice.pk)

    def keep(self, notices: Collection[Notice]) -> None:
        """They are sent, and stay in the outbox with no due time until they are cancelled."""
        ids = [notice.pk for notice in notices]
        Notice.objects.filter(pk__in=ids).update(due_at=None, claim="", failures=0)
        self._held.difference_update(ids)

    def put_off(self, notice: Notice, until: datetime) -> None:
        """It has not failed."""
        self._put_off[until, 0].append(notice.pk)

    def retry(
        self, notice: Notice, *, at_least: timedelta = timedelta(), for_ever: bool = False
    ) -> None:
        """After 2, 4, 8 seconds and so on."""
        if notice.failures >= MOST_FAILURES and not for_ever:
            logger.error("Gave up on notice %s", notice.pk)
            self.drop(notice)
            return
        failures = min(notice.failures + 1, MOST_FAILURES)
        pause = max(min(timedelta(seconds=2 ** min(failures, 10)), LONGEST_PAUSE), at_least)
        self._put_off[timezone.now() + pause, failures].append(notice.pk)

    def save(self) -> None:
        groups = self._put_off.items()
        put_off = [pk for _, ids in groups for pk in ids]
        if not (self._dropped or put_off):
            return
        with transaction.atomic():
            if self._dropped:
                self._unlocked(self._dropped).delete()
            if put_off:
                self._unlocked(put_off).update(
                    claim="",
                    due_at=Case(*(When(pk__in=ids, then=at) for (at, _), ids in groups)),
                    failures=Case(
                        *(When(pk__in=ids, then=n) for (_, n), ids in groups if n), default=0
                    ),
                )
        self._held.difference_update(self._dropped, put_off)
        self._dropped.clear()
        self._put_off.clear()


def _time_for(message: Message, player: Player, now: datetime) -> datetime:
    if message.due_at is None:
        return now
    return quiet.ahead_of(player, message.due_at, now, message.expires_at)
