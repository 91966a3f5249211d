"""Writing to a terminal, in its language."""

import os
import re
import unicodedata
from collections.abc import Iterator
from typing import IO, Any

from django.conf import settings
from django.utils.translation import get_supported_language_variant, to_language
from django.utils.translation import gettext as _
from rich.console import Console
from rich.progress import Progress


def language() -> str:
    """That of the locale, or else the club's."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "")
    try:
        return get_supported_language_variant(to_language(re.split("[:.@]", locale)[0]))
    except LookupError:
        return str(settings.LANGUAGE_CODE)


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
