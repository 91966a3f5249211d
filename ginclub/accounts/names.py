"""Players' names."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 30
_NAME = re.compile(rf"[^\W_][\w.-]{{0,{LONGEST - 1}}}")


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().lstrip("\ufeff")


def key_of(name: str) -> str:
    """What makes two names the same. SQLite's own case folding knows only ASCII."""
    return tidy(name).casefold()


def validate_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise ValidationError(
            _("A name is up to 30 letters and digits, with . - or _ between them."), "bad_name"
        )
