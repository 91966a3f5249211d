"""Players' names."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 30
# A full stop at the end would fall off a link.
_NAME = re.compile(rf"[^\W_][\w.-]{{0,{LONGEST - 1}}}(?<!\.)")
_BLANK_LETTERS = frozenset("\u115f\u1160")
# Cyrillic letters that look like Latin ones, small or capital. People also write е for ё.
_LOOK_ALIKES = str.maketrans("авеёкмнорстухіјѕ", "abeekmhopctyxijs")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lstrip("\ufeff").strip()


def key_of(name: str) -> str:
    """What makes two names the same. SQLite's own case folding knows only ASCII."""
    return tidy(name).casefold().translate(_LOOK_ALIKES)


def validate_name(name: str) -> None:
    if len(name.split()) > 1 and _NAME.fullmatch(joined := "_".join(name.split())):
        raise ValidationError(_("A name has no spaces. How about %s?") % joined, "bad_name")
    if not _NAME.fullmatch(name) or _BLANK_LETTERS.intersection(name):
        raise ValidationError(
            _("A name is up to 30 letters and digits, with . - or _ between them."), "bad_name"
        )


_OFFICES = frozenset(key_of("admin administrator moderator админ администратор модератор").split())
_THE_CLUB = frozenset(
    key_of(
        "ginclub clubplayer novice regular expert "
        "играемвместе клубныйигрок новичок завсегдатай мастер эксперт"
    ).split()
)


def poses_as_the_club(name: str) -> bool:
    """Whether others could take this for the club's staff or one of its programs."""
    words = re.split(r"[\d_.-]+", key_of(name))
    return "".join(words) in _THE_CLUB | _OFFICES or not _OFFICES.isdisjoint(words)
