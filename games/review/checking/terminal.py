"""Writing to a terminal, whatever its language and encoding."""

import os
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from django.conf import settings
from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import Progress

_PLAIN = dict(zip("♠♥♦♣“”«»’—–…·\xa0", [*'shdc""""\'--', "...", "-", " "], strict=True))


def encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def language_for(encoding: str) -> str:
    """That of the locale, or else the club's, if the terminal has its letters."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "")[:2].lower()
    languages = dict(settings.LANGUAGES)
    language = locale if locale in languages else settings.LANGUAGE_CODE
    return language if encodes(languages[language], encoding) else "en"


def fit(text: str, encoding: str) -> str:
    """Signs that the terminal lacks become plain ones, and letters that it lacks, escapes."""
    if encodes(text, encoding):
        return text
    plain = "".join(c if encodes(c, encoding) else _PLAIN.get(c, c) for c in text)
    return plain.encode(encoding, "backslashreplace").decode(encoding)


def harmless(text: str) -> str:
    """Nothing that could move the cursor, change a colour or turn the text around."""
    letters = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(letter if letter.isprintable() else "?" for letter in letters)


def tracked(records: Iterator[Any], file: IO[bytes]) -> Iterator[Any]:
    """With a bar on standard error: the share of the file or, for a pipe, only the count."""
    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=size)
        for number, record in enumerate(records, 1):
            label = _("Record %(number)d") % {"number": number}
            bar.update(task, description=label, completed=file.tell() if size else 0)
            yield record
