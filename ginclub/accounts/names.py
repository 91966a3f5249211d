"""Players' names."""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

LONGEST = 30
MOST_MARKS = 3
# Normalising takes time by the square of the accents on a letter, and never shrinks a text so far.
_HOPELESS = 10 * LONGEST
_NAME = re.compile(r"[^\W_][\w.'’ -]*")
# Anywhere but after an initial, a full stop at the end would be read as the sentence's own.
_LAST_STOP = re.compile(r"(?<![ .][^\W\d_])\.$")
_BLANK = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f")
_ACCENT = re.compile("[\u0300-\u036f]")  # those that belong to no one alphabet
# Cyrillic letters that look like Latin ones, small or capital. People also write е for ё.
_LOOK_ALIKES = str.maketrans("авеёкмнорстухіјѕ'’", "abeekmhopctyxijsʼʼ")


def tidy(name: str) -> str:
    name = " ".join(name.replace("\ufeff", "").split())
    if len(name) > _HOPELESS:
        return name
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """What makes two names the same. SQLite's own case folding knows only ASCII."""
    return _ACCENT.sub("", tidy(name)).casefold().translate(_LOOK_ALIKES)


def holding(typed: str) -> Q:
    """Finds the names that hold each typed word, in any order."""
    return Q(*(Q(name_key__contains=word) for word in key_of(typed).split()[:LONGEST]))


def validate_name(name: str) -> None:
    if len(name) > LONGEST:
        message = _("A name is at most %(most)d characters long; this has %(length)d.")
        raise ValidationError(message % {"most": LONGEST, "length": len(name)}, "bad_name")
    letters = _without_marks(name)
    if not _NAME.fullmatch(letters) or _LAST_STOP.search(letters) or _BLANK.intersection(name):
        raise ValidationError(
            _("A name is letters and digits, with spaces or . - _ ’ between them."), "bad_name"
        )


def _without_marks(name: str) -> str:
    """Drops the vowel signs and accents that belong on their letter. Any other mark stays."""
    kept, letter, marks = [], "", 0
    for character in name:
        if unicodedata.category(character) not in ("Mn", "Mc"):
            letter, marks = character, 0
        elif letter.isalpha() and marks < MOST_MARKS and _belongs_on(letter, character):
            marks += 1
            continue
        kept.append(character)
    return "".join(kept)


def _belongs_on(letter: str, mark: str) -> bool:
    scripts = {unicodedata.name(one, "").partition(" ")[0] for one in (letter, mark)}
    return len(scripts) == 1 or bool(_ACCENT.match(mark))


def check_not_reserved(name: str) -> None:
    """Others must not take a member for the club's staff, or for one of its club players."""
    offices, the_club = _reserved()
    words = _words_of(name)
    if "".join(words) in the_club | offices or not offices.isdisjoint(words):
        message = _("This name could be taken for the club’s own. Choose another.")
        raise ValidationError(message, "reserved_name")


def _words_of(name: str) -> list[str]:
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", name))
    return re.split(r"[\d_.ʼ -]+", key_of(bare))


@cache
def _reserved() -> tuple[frozenset[str], frozenset[str]]:
    """In each of the club's languages: words that no name may hold, and names that none may be."""
    offices, the_club = [], []
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            offices += pgettext("reserved words", "admin, administrator, moderator").split(",")
            the_club += pgettext(
                "reserved names", "Gin Club, club player, novice, regular, expert, former member"
            ).split(",")
    return _keys(offices), _keys(the_club)


def _keys(names: list[str]) -> frozenset[str]:
    return frozenset("".join(_words_of(name)) for name in names)
