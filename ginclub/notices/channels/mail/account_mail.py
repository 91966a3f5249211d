"""Mail that somebody has asked for: a confirmation, a sign-in code, a password reset."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation

from ginclub.accounts.models import Player
from ginclub.notices.channels.mail import compose
from ginclub.notices.messages import Message
from ginclub.notices.models import Channel, Notice, NoticeKind
from ginclub.sweeps import wake

WORTH_SENDING = timedelta(hours=6)


def send_account_mail(*, address: str, player: Player | None, message: Message) -> None:
    """Post a mail that is already in words, in the active language. Any address gets it."""
    facts = {
        "address": address,
        "language": translation.get_language() or settings.LANGUAGE_CODE,
        "subject": str(message.subject),
        "lines": [str(line) for line in message.lines],
        "path": message.path,
        "button": str(message.button),
        "stress": str(message.stress),
    }
    Notice.objects.create(
        player=player,
        channel=Channel.MAIL,
        kind=NoticeKind.ASKED_FOR,
        facts=facts,
        due_at=_head_of_the_queue(),
    )
    wake("ginclub.notices.tasks.send_mail")


def _head_of_the_queue() -> datetime:
    """A sign-in code must not lapse behind a backlog of notices."""
    due = Notice.objects.due(Channel.MAIL).order_by("due_at")
    oldest = due.values_list("due_at", flat=True).first()
    return oldest - timedelta(microseconds=1) if oldest else timezone.now()


def compose_account_mail(notice: Notice) -> EmailMessage | None:
    if timezone.now() - notice.meant_for > WORTH_SENDING:
        return None
    words = dict(notice.facts)
    address = words.pop("address")
    with translation.override(words.pop("language")):
        return compose.account_mail(address, Message(**words))
