"""The push channel."""

import hashlib
import json
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices.batches import Batch
from ginclub.notices.channels.mail.transport import TryAgain
from ginclub.notices.messages import BADGE_COUNTERS, Message
from ginclub.notices.models import Channel, Device, Notice, NoticeKind

LARGEST_PAYLOAD = 3993
KEPT_FOR = timedelta(days=2)  # by the push service, for a phone that is off
AT_ONCE = 8
REACHED = "reached_devices"  # in the facts of a notice that is tried again for the others


def send_due_pushes() -> None:
    _drop_those_with_no_device()
    due = Notice.objects.due(Channel.PUSH)
    while due.exists():
        batch = Batch(Channel.PUSH)
        with batch.leased():
            notices = list(batch.sort_out())
            batch.save()
            if notices:
                _send(batch, notices)
        if not batch.is_full:
            return


@transaction.atomic
def _drop_those_with_no_device() -> None:
    """Most players have none, and this spares their notices being read one by one."""
    has_device = Exists(Device.objects.filter(player=OuterRef("player")))
    due = Notice.objects.due(Channel.PUSH).filter(~has_device)
    # A reminder stays until its true time, by when there may be a device.
    due = due.filter(meant_for__lte=timezone.now()).select_for_update(skip_locked=True)
    Notice.objects.filter(pk__in=due[:5000]).delete()


def _send(batch: Batch, notices: list[Notice]) -> None:
    from ginclub.notices.channels.push import webpush

    key, devices = webpush.club_key(), defaultdict(list)
    for device in Device.objects.filter(player__in={notice.player_id for notice in notices}):
        devices[device.player_id].append(device)
    posts: dict[Notice, dict[Device, Future[None]]] = {}
    # Side by side, so that one silent push service does not keep the others waiting.
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="push") as pool:
        for notice in notices:
            assert notice.player
            with batch.going_past(notice):
                if batch.still_holds(notice) and (message := batch.write(notice, notice.player)):
                    push = _payload(notice, message, notice.player), _headers(notice, message)
                    posts[notice] = {
                        device: pool.submit(webpush.post, device, *push, key)
                        for device in devices[notice.player.pk]
                        if device.pk not in notice.facts.get(REACHED, ())
                    }
        for notice, answers in posts.items():
            with batch.going_past(notice):
                _settle(batch, notice, answers)


def _settle(batch: Batch, notice: Notice, answers: dict[Device, Future[None]]) -> None:
    from ginclub.notices.channels.push.webpush import Gone

    reached, pauses = list(notice.facts.get(REACHED, ())), []
    for device, answer in answers.items():
        try:
            answer.result()
            reached.append(device.pk)
        except Gone:
            Device.objects.filter(pk=device.pk).delete()
        except TryAgain as refusal:
            pauses.append(refusal.pause)
    row = Notice.objects.filter(pk=notice.pk)
    if pauses:
        row.update(facts=notice.facts | {REACHED: reached})
        batch.retry(notice, at_least=max(pauses))
    else:
        row.delete()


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
    push = {
        "title": str(message.subject)[:200],
        "path": message.path or "/",
        "tag": _tag(notice, message),
        "badge": sum(count(player) for count in BADGE_COUNTERS.values()),
    }
    while True:
        payload = json.dumps(push | {"body": body}, ensure_ascii=False).encode()
        if len(payload) <= LARGEST_PAYLOAD or len(body) <= 1:
            return payload
        body = body[: len(body) * 3 // 4 - 1] + "…"
