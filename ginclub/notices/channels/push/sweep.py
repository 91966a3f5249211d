"""Sending the pushes that are due, to each of a player's devices."""

import hashlib
import json
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ginclub.accounts.models import Player
from ginclub.notices import faults
from ginclub.notices.channels.base import Channel
from ginclub.notices.channels.push import PUSH
from ginclub.notices.holds import RECHECK
from ginclub.notices.lease import LONGEST_PAUSE, Lease
from ginclub.notices.messages import Message, badge_requested
from ginclub.notices.models import Device, Notice, NoticeKind

if TYPE_CHECKING:
    from ginclub.notices.channels.push.webpush import Failure

LARGEST_PAYLOAD = 3000  # the standard allows 3,993 bytes, and Firefox on Android about 3,070
KEPT_FOR = timedelta(days=2)  # by the push service, for a phone that is off
MOST_THREADS = 8
REACHED = "reached_devices"  # in the facts of a notice that is tried again for the others


class Push(Channel):
    label = _("Push")

    def send(self, lease: Lease) -> None:
        _drop_those_with_no_device()
        while notices := lease.take():
            _send(lease, notices)
            _drop_those_with_no_device()  # or in a busy club the sweep would never end


@transaction.atomic
def _drop_those_with_no_device() -> None:
    """Most players have none, and this spares their notices being read one by one."""
    has_device = Exists(Device.objects.subscribed().filter(player=OuterRef("player")))
    due = Notice.objects.due(PUSH).filter(~has_device)
    # A reminder stays until its true time, by when there may be a device.
    due = due.filter(meant_for__lte=timezone.now()).select_for_update(skip_locked=True)
    Notice.objects.filter(pk__in=due[:5000]).delete()


def _send(lease: Lease, notices: list[Notice]) -> None:
    from ginclub.notices.channels.push import webpush

    key, devices = webpush.club_key(), defaultdict(list)
    for device in Device.objects.subscribed().filter(player__in={n.player_id for n in notices}):
        devices[device.player_id].append(device)
    posts: dict[Notice, dict[Device, Future[Failure | None]]] = {}
    # Side by side, so that one silent push service does not keep the others waiting.
    with ThreadPoolExecutor(MOST_THREADS, thread_name_prefix="push") as pool:
        for notice in notices:
            assert notice.player
            with lease.skip_on_error(notice):
                if lease.still_holds(notice) and (message := lease.write(notice, notice.player)):
                    payload = _payload(notice, message, notice.player)
                    headers = _headers(notice, message)
                    posts[notice] = {
                        device: pool.submit(
                            webpush.post, device, payload, headers | webpush.signed(device, key)
                        )
                        for device in devices[notice.player.pk]
                        if device.pk not in notice.facts.get(REACHED, ())
                    }
        for notice, answers in posts.items():
            with lease.skip_on_error(notice):
                _settle(lease, notice, {device: one.result() for device, one in answers.items()})


def _settle(lease: Lease, notice: Notice, answers: dict[Device, "Failure | None"]) -> None:
    reached, failures = list(notice.facts.get(REACHED, ())), []
    for device, failure in answers.items():
        _note(notice, device, failure)
        if failure is None:
            reached.append(device.pk)
        elif not failure.is_gone:
            failures.append(failure)
    now = timezone.now()
    if not failures or notice.meant_for + KEPT_FOR < now:
        lease.drop(notice)
    else:
        Notice.objects.filter(pk=notice.pk).update(facts=notice.facts | {REACHED: reached})
        wait = min(max(failure.wait or timedelta() for failure in failures), LONGEST_PAUSE)
        if all(one.status == HTTPStatus.TOO_MANY_REQUESTS and one.wait for one in failures):
            lease.put_off(notice, now + max(wait, RECHECK))
        else:
            lease.retry(notice, at_least=wait)
    lease.save()


def _note(notice: Notice, device: Device, failure: "Failure | None") -> None:
    # By its endpoint too, since the browser may have renewed it meanwhile.
    row = Device.objects.filter(pk=device.pk, endpoint=device.endpoint)
    if failure is None:
        faults.note_delivery(notice)
        if device.refused:
            row.update(refused=False)
    elif failure.is_gone:
        row.update(gone=True)
    else:
        faults.note_failure(notice, failure.answer)
        if not failure.will_pass:
            row.update(refused=True)


def _tag(notice: Notice, message: Message) -> str:
    """The same for all pushes that open one page, such as a match's: the newer replaces the older.

    The push service sees it, so it is hashed.
    """
    return hashlib.sha256(f"{notice.player_id} {message.path}".encode()).hexdigest()[:32]


def _headers(notice: Notice, message: Message) -> dict[str, str]:
    useful = message.expires_at - timezone.now() if message.expires_at else KEPT_FOR
    return {
        "TTL": str(max(int(min(useful, KEPT_FOR).total_seconds()), 1)),
        "Topic": _tag(notice, message),
        "Urgency": "high" if notice.kind in (NoticeKind.TURN, NoticeKind.REMINDER) else "normal",
    }


def _payload(notice: Notice, message: Message, player: Player) -> bytes:
    body = "\n".join(map(str, message.lines))
    counts: list[Any] = badge_requested.send(None, player=player)
    push = {
        "title": str(message.subject)[:200],
        "path": message.path or "/",
        "tag": _tag(notice, message),
        "badge": sum(count for _receiver, count in counts),
    }
    while True:
        payload = json.dumps(push | {"body": body}, ensure_ascii=False).encode()
        if len(payload) <= LARGEST_PAYLOAD or len(body) <= 1:
            return payload
        body = body[: len(body) * 3 // 4 - 1] + "…"
