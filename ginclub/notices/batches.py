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
from ginclub.notices.holds import Holds
from ginclub.notices.messages import WRITERS, Later, Message
from ginclub.notices.models import UNCONDITIONAL_KINDS, Channel, Notice
from ginclub.sweeps import Quarantine

logger = logging.getLogger(__name__)

SIZE = 100
# Short, so that a killed worker's notices soon go to another. A living one keeps renewing it.
LEASE = timedelta(seconds=9)
LONGEST_PAUSE = timedelta(minutes=15)
MOST_FAILURES = 700  # a week of trying

quarantine = Quarantine("notice")


class Batch:
    """Notices under one lease. What is decided about them is written together, by `save`."""

    def __init__(self, channel: Channel) -> None:
        self.claim = new_id()
        self._dropped: list[int] = []
        self._put_off: dict[tuple[datetime, int], list[int]] = defaultdict(list)
        now = timezone.now()
        due = Notice.objects.due(channel).exclude(pk__in=quarantine.ids()).order_by("due_at")
        with transaction.atomic():
            locked = due.select_for_update(skip_locked=True)
            self.ids = list(locked.values_list("pk", flat=True)[:SIZE])
            due.filter(pk__in=self.ids).update(claim=self.claim, due_at=now + LEASE)
        taken = self._ours(self.ids).select_related("player").order_by("meant_for", "pk")
        self.notices = list(taken)

    @property
    def is_full(self) -> bool:
        return len(self.ids) == SIZE

    def _ours(self, ids: Collection[int]) -> QuerySet[Notice]:
        return Notice.objects.filter(pk__in=ids, claim=self.claim)

    def _unlocked(self, ids: Collection[int]) -> QuerySet[Notice]:
        """Waiting for a row that a move is cancelling could deadlock with that move."""
        return Notice.objects.filter(pk__in=self._ours(ids).select_for_update(skip_locked=True))

    @contextmanager
    def leased(self) -> Iterator[None]:
        done = threading.Event()
        renewing = threading.Thread(target=self._renew, args=[done], name="lease", daemon=True)
        renewing.start()
        try:
            yield
        finally:
            done.set()
            renewing.join()
        self.save()

    def _renew(self, done: threading.Event) -> None:
        while not done.wait(LEASE.total_seconds() / 3):
            try:
                with transaction.atomic():
                    self._unlocked(self.ids).update(due_at=timezone.now() + LEASE)
            except Error as error:
                logger.error("A lease on notices cannot be renewed: %s", error)
            finally:
                connection.close()

    def sort_out(self) -> Iterator[Notice]:
        """Those that are wanted, and that nothing holds back."""
        holds = Holds(self.notices)
        for notice in self.notices:
            with self.going_past(notice):
                if notice.player is None or notice.kind in UNCONDITIONAL_KINDS:
                    yield notice
                elif until := holds.until(notice, notice.player):
                    self.put_off(notice, until)
                elif holds.preferences(notice.player).wants(notice.kind, notice.channel):
                    yield notice
                else:
                    self.drop(notice)

    @contextmanager
    def going_past(self, *notices: Notice) -> Iterator[None]:
        """A notice that raises is reported and tried again later. The others go on."""
        with quarantine.going_past(notices[0].pk):
            try:
                yield
            except Exception:
                for notice in notices:
                    self.retry(notice, at_least=timedelta(seconds=quarantine.REST))
                raise

    def still_holds(self, notice: Notice) -> bool:
        """False once it has been cancelled."""
        return self._ours([notice.pk]).exists()

    def write(self, notice: Notice, player: Player) -> Message | None:
        """Its words, if it is still true and its time has come."""
        with speaking_to(player):
            message = WRITERS[notice.writer](player, notice.facts)
        now = timezone.now()
        if message is None:
            self.drop(notice)
        elif isinstance(message, Later):
            self.put_off(notice, message.at)
        elif (at := _time_for(message, player, now)) > now:
            self.put_off(notice, at)
        else:
            return message
        return None

    def drop(self, notice: Notice) -> None:
        self._dropped.append(notice.pk)

    def put_off(self, notice: Notice, until: datetime) -> None:
        self._put_off[until, 0].append(notice.pk)

    def retry(self, notice: Notice, at_least: timedelta = timedelta()) -> None:
        """After 2, 4, 8 seconds and so on."""
        failures = notice.failures + 1
        if failures > MOST_FAILURES:
            logger.error("Gave up on notice %s", notice.pk)
            self.drop(notice)
            return
        pause = min(max(timedelta(seconds=2 ** min(failures, 10)), at_least), LONGEST_PAUSE)
        self._put_off[timezone.now() + pause, failures].append(notice.pk)

    def save(self) -> None:
        if not (self._dropped or self._put_off):
            return
        groups = self._put_off.items()
        with transaction.atomic():
            self._unlocked(self._dropped).delete()
            self._unlocked([pk for _, ids in groups for pk in ids]).update(
                claim="",
                due_at=Case(*(When(pk__in=ids, then=at) for (at, _), ids in groups)),
                failures=Case(
                    *(When(pk__in=ids, then=n) for (_, n), ids in groups if n), default=0
                ),
            )
        self._dropped.clear()
        self._put_off.clear()


def _time_for(message: Message, player: Player, now: datetime) -> datetime:
    if message.due_at is None:
        return now
    return quiet.ahead_of(player, message.due_at, now, message.expires_at)
