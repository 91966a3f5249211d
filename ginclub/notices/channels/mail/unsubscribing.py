"""Links that stop one kind of mail, with no signing in."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36, urlsafe_base64_encode

from ginclub.accounts.models import Player
from ginclub.errors import NotFound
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
}
_KINDS = {letter: kind for kind, letter in _LETTERS.items()}


def token(player: Player, kind: NoticeKind) -> str:
    """Short, because mail libraries re-encode a long header and spoil its link."""
    claim = _LETTERS[kind] + int_to_base36(player.pk)
    digest = salted_hmac("unsubscribe", f"{claim} {player.email.lower()}", algorithm="sha256")
    return f"{claim}-{urlsafe_base64_encode(digest.digest()[:12])}"


def read_token(text: str) -> tuple[Player, NoticeKind]:
    if found := re.match(r"([a-z])([0-9a-z]{1,10})-", text):
        kind, player = _KINDS.get(found[1]), Player.objects.filter(pk=base36_to_int(found[2]))
        for owner in player:
            if kind and constant_time_compare(text, token(owner, kind)):
                return owner, kind
    raise NotFound
