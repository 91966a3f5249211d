"""Text as people type it."""

import re
import unicodedata
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ginclub.errors import Malformed

MOST_ACCENTS = 30  # Unicode's own bound, far above what any language needs
MOST_COMPOSED = 4  # characters that normalising can join into one
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_INVISIBLE = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\ufeff\u200b\u202a-\u202e\u2066-\u2069]")


def check_storable(text: str) -> None:
    if _UNSTORABLE.search(text):
        raise Malformed("bad_text", _("Text may not contain NUL or broken characters."))


def whole_number(text: str) -> int | None:
    """Of at most nine digits, which any column and any slice can take."""
    return int(text) if text.isdecimal() and len(text) <= 9 else None


def clean_words(text: str, *, most: int, required: bool = True) -> str:
    """One kind of line end, no control characters, no space around, and within the limit."""
    check_storable(text)
    text = _INVISIBLE.sub("", "\n".join(text.splitlines())).strip()
    if len(text) <= most * MOST_COMPOSED:
        if has_piled_accents(text):
            message = _("A letter may carry at most %(most)d accents.") % {"most": MOST_ACCENTS}
            raise Malformed("bad_text", message)
        text = unicodedata.normalize("NFC", text)
    if required and not text:
        raise Malformed("empty_text", _("Write a few words first."))
    if len(text) > most:
        message = ngettext(
            "Please keep it to %(most)d character; this has %(length)d.",
            "Please keep it to %(most)d characters; this has %(length)d.",
            most,
        )
        raise Malformed("text_too_long", message % {"most": most, "length": len(text)})
    return text


def paragraphs(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def has_piled_accents(text: str) -> bool:
    """Ask before normalising, which takes time by the square of the accents on one letter."""
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith("M"))
    return any(are_accents and len(list(run)) > MOST_ACCENTS for are_accents, run in runs)
