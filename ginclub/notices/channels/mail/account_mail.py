"""Mail that somebody has asked for: a confirmation, a sign-in code, a password reset."""

from datetime import datetime, timedelta

from django.core.mail import EmailMessage
from django.utils import timezone, translation

from ginclub.accounts.models import Player
from ginclub.notices.channels.mail import MAIL, addresses, compose
from ginclub.notices.messages import Message
from ginclub.notices.models import Notice, NoticeKind, StoppedAddress
from ginclub.notices.outbox import wake_channel
from ginclub.state.config import config

# As long as their links work.
WORTH_SENDING: dict[str, timedelta] = {
    NoticeKind.ASKED_FOR: timedelta(days=3),
    NoticeKind.WELCOME: timedelta(days=14),
}


def send_account_mail(*, address: str, player: Player | None, message: Message) -> None:
    """Post a mail that is in words, in the active language. Any address gets it, at once."""
    if address:
        post_mails([_notice(NoticeKind.ASKED_FOR, address, player, message)])


def welcome_mail(*, address: str, player: Player, message: Message) -> Notice:
    """The same, for `post_mails`: nobody is waiting for it, and it may be one of thousands."""
    return _notice(NoticeKind.WELCOME, address, player, message)


def post_mails(mails: list[Notice]) -> None:
    if Notice.objects.bulk_create(mails):
        wake_channel(MAIL)


def _notice(kind: NoticeKind, address: str, player: Player | None, message: Message) -> Notice:
    facts = {
        "address": address,
        "language": translation.get_language() or config.LANGUAGE_CODE,
        "subject": str(message.subject),
        "lines": [str(line) for line in message.lines],
        "path": message.path,
        "button": str(message.button),
        "stress": str(message.stress),
        "expires_at": message.expires_at and message.expires_at.isoformat(),
    }
    return Notice(player=player, channel=MAIL, kind=kind, facts=facts)


def note_unknown_recipient(notice: Notice) -> None:
    """Whoever typed a newcomer's address finds it marked on the list of members."""
    if notice.kind == NoticeKind.WELCOME:
        addresses.stop_mail(address=notice.facts["address"], reason=StoppedAddress.Cause.BOUNCE)


def compose_account_mail(notice: Notice) -> EmailMessage | None:
    words = dict(notice.facts)
    until = notice.meant_for + WORTH_SENDING[notice.kind]
    if expires_at := words.pop("expires_at", None):
        until = datetime.fromisoformat(expires_at)
    if until < timezone.now():
        return None
    address = words.pop("address")
    with translation.override(words.pop("language")):
        return compose.account_mail(address, Message(**words))
