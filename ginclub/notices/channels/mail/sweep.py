"""The mail channel."""

from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from ginclub.accounts.models import Player
from ginclub.notices.batches import LEASE, Batch
from ginclub.notices.channels.mail import account_mail, addresses, compose
from ginclub.notices.channels.mail.transport import Transport, TryAgain
from ginclub.notices.holds import between_turn_mails
from ginclub.notices.messages import Message
from ginclub.notices.models import UNCONDITIONAL_KINDS, Channel, Notice, NoticeKind, Preferences

NEVER = datetime.max.replace(tzinfo=UTC)


def send_due_mail() -> None:
    while True:
        batch = Batch(Channel.MAIL)
        with batch.leased(), closing(Transport()) as transport:
            for notices in _gather(batch):
                with batch.going_past(*notices):
                    _send(batch, transport, notices)
        if not batch.is_full:
            return


def _gather(batch: Batch) -> list[list[Notice]]:
    """The notices of each mail to be sent: one, or all of a player's turns."""
    ready = list(batch.sort_out())
    troubles = addresses.troubles({notice.player for notice in ready if notice.player})
    mails = defaultdict(list)
    for notice in ready:
        if notice.kind in UNCONDITIONAL_KINDS or notice.player_id not in troubles:
            key = notice.player_id if notice.kind == NoticeKind.TURN else notice.pk
            mails[notice.kind, key].append(notice)
        elif notice.kind in (
            NoticeKind.TURN,
            NoticeKind.REMINDER,
        ):  # they go once the address is sound
            batch.put_off(notice, timezone.now() + between_turn_mails())
        else:
            batch.drop(notice)
    batch.save()
    return list(mails.values())


def _send(batch: Batch, transport: Transport, notices: list[Notice]) -> None:
    first = notices[0]
    try:
        transport.connect()  # first, as it may take long enough for the player to move
        if first.kind == NoticeKind.TURN and first.player:
            _send_turns(batch, transport, first.player, notices)
        elif batch.still_holds(first):
            _send_one(batch, transport, first)
    except TryAgain as refusal:
        for notice in notices:
            batch.retry(notice, at_least=refusal.pause)


def _send_one(batch: Batch, transport: Transport, notice: Notice) -> None:
    if notice.kind in UNCONDITIONAL_KINDS or notice.player is None:
        mail = account_mail.compose_account_mail(notice)
    elif message := batch.write(notice, notice.player):
        mail = compose.notice_mail(notice.player, NoticeKind(notice.kind), [message])
    else:
        return
    if mail:
        transport.hand_over(mail)
    notice.delete()  # at once, so that a killed worker repeats one mail at most


def _send_turns(batch: Batch, transport: Transport, player: Player, due: list[Notice]) -> None:
    """One mail for every turn that waits, those that an earlier mail told of included."""
    turns = Notice.objects.filter(player=player, channel=Channel.MAIL, kind=NoticeKind.TURN)
    messages: dict[Notice, Message] = {}
    for notice in turns.order_by("meant_for", "pk"):
        with batch.going_past(notice):
            if message := batch.write(notice, player):
                messages[notice] = message
    if not any(notice in messages and batch.still_holds(notice) for notice in due):
        return
    by_deadline = sorted(messages.values(), key=lambda message: message.expires_at or NEVER)
    mail = compose.notice_mail(player, NoticeKind.TURN, by_deadline)

    # Another worker may hold another of this player's turns. This update lets one of them send.
    now, preferences = timezone.now(), Preferences.objects.filter(player=player)
    Preferences.objects.get_or_create(player=player)
    if not preferences.exclude(next_turn_mail_at__gt=now).update(next_turn_mail_at=now + LEASE):
        for notice in due:
            batch.put_off(notice, now)
        return
    try:
        transport.hand_over(mail)
    except TryAgain:
        preferences.update(next_turn_mail_at=None)
        raise
    with transaction.atomic():
        preferences.update(next_turn_mail_at=timezone.now() + between_turn_mails())
        told = turns.filter(pk__in=[notice.pk for notice in messages])
        told.update(due_at=None, claim="", failures=0)
