"""Links that stop one kind of mail, with no signing in."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36, urlsafe_base64_encode

from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from ginclub.notices.channels.mail.addresses import in_ascii
from ginclub.notices.models import NoticeKind

# These are in mail that has been sent, so they never change.
_LETTERS = {
    NoticeKind.TURN: "t",
    NoticeKind.REMINDER: "r",
    NoticeKind.INVITATION: "i",
    NoticeKind.RESULT: "e",
    NoticeKind.KUDOS: "k",
    NoticeKind.MODERATION: "m",
    NoticeKind.CHAMPIONSHIP: "c",
    NoticeKind.ANNOUNCEMENT: "a",
    NoticeKind.LETTER: "l",
}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}


def token(player: Player, kind: NoticeKind) -> str:
    """Short, because mail libraries re-encode a long header and spoil its link."""
    return _signed(_LETTERS[kind] + int_to_base36(player.pk), player.email.lower())


def _signed(claim: str, address: str) -> str:
    digest = salted_hmac("unsubscribe", f"{claim} {address}", algorithm="sha256")
    return f"{claim}-{urlsafe_base64_encode(digest.digest()[:12])}"


def read_token(text: str) -> tuple[Player, NoticeKind] | None:
    """None if it is for no address that the club writes to: an old mailbox has no say."""
    found = re.fullmatch(r"(([a-z])([0-9a-z]{1,10}))-[\w-]{16}", text)
    if not found or found[2] not in _KINDS:
        raise NotFound
    for player in Player.objects.filter(pk=base36_to_int(found[3])).exclude(email=""):
        # A link may date from when the address was stored in punycode.
        for address in (player.email.lower(), in_ascii(player.email).lower()):
            if constant_time_compare(text, _signed(found[1], address)):
                return player, _KINDS[found[2]]
    return None
