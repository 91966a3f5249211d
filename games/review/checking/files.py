"""Reading records from a stranger's file, within limits, and saying where one breaks."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from django.utils.translation import gettext as _

from games.rules.refusal import excerpt
from ginclub.errors import ClubError, Malformed, TooLarge

LONGEST = 8_000_000  # characters in a record; a match to 100 has about 30,000
MOST_SKIPPED = 16  # times `LONGEST`: a line still longer may never end, so reading stops
DEEPEST = 64
PADDING = " \t\n\f\v\xa0\ufeff\x1a"

_END_OF_RECORD = re.compile(rf"[{PADDING}]*?(\n|\{{|\Z)")
_START_OF_RECORD = re.compile(r"^\ufeff?[{[]", re.MULTILINE)


def read_records(file: io.BufferedReader) -> Iterator[Any]:
    """Each JSON value in turn or, in place of one that cannot be read, a `ClubError`."""
    lines = _lines(io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace"))
    text = next(lines, "")
    if not text:
        yield Malformed("empty_file", _("The file is empty."))
    while text := (text.lstrip(PADDING) or next(lines, "")).lstrip(PADDING):
        try:
            value, end = json.JSONDecoder().raw_decode(text[:LONGEST])
            if not _END_OF_RECORD.match(text, end):
                raise json.JSONDecodeError("Extra data", text, end)
        except (ValueError, RecursionError) as error:
            runs_on = isinstance(error, json.JSONDecodeError) and error.pos == len(text)
            if runs_on and (more := _take(lines, min(len(text), LONGEST - len(text)))):
                text += more
                continue
            following = _START_OF_RECORD.search(text, 1)
            end = following.start() if following else len(text)
            yield _why_unreadable(text[:end], error)
            text = text[end:] or next(filter(_START_OF_RECORD.match, lines), "")
        else:
            yield _not_text(text[:end]) or (_too_deep() if _is_too_deep(value) else value)
            text = text[end:]


def _lines(stream: IO[str]) -> Iterator[str]:
    """Those that are not blank. Of one that is too long, only enough to show that it is."""
    while line := stream.readline(LONGEST + 1):
        if line.strip(PADDING):
            yield line
        if not line.endswith("\n"):
            rest = (stream.readline(LONGEST) for _piece in range(MOST_SKIPPED))
            if not any(piece.endswith("\n") for piece in rest):
                return


def _take(lines: Iterator[str], length: int) -> str:
    """Whole lines, since no JSON string or number runs over a line's end."""
    taken = ""
    while len(taken) <= length and (line := next(lines, "")):
        taken += line
    return taken


def _why_unreadable(text: str, error: Exception) -> ClubError:
    if refusal := _not_text(text):
        return refusal
    if len(text) > LONGEST:
        message = _("A record may be at most %(limit)d million characters long.")
        return TooLarge("too_large", message % {"limit": LONGEST // 1_000_000})
    if isinstance(error, RecursionError):
        return _too_deep()
    if not isinstance(error, json.JSONDecodeError):
        return Malformed("bad_json", _("A number here has thousands of digits."))
    # Quoted rather than counted in lines, which would change with the way the file was saved.
    before = excerpt(" ".join(text[: error.pos][-1000:].split())[-24:])
    if error.pos >= len(text.rstrip()):
        message = _("The JSON is cut short after “%(text)s”.")
    elif before:
        message = _(
            "The JSON breaks after “%(text)s”. A file holds one record, or one on each line."
        )
    else:
        message = _("This is not JSON: a record begins with “{”.")
    return Malformed("bad_json", message % {"text": before})


def _not_text(text: str) -> ClubError | None:
    if "\0" in text or "\N{REPLACEMENT CHARACTER}" in text:
        return Malformed("not_text", _("This is not text in UTF-8 or UTF-16."))
    return None


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _depth in range(DEEPEST):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)


def _too_deep() -> ClubError:
    message = _("A record may be nested at most %(limit)d levels deep.")
    return Malformed("too_deep", message % {"limit": DEEPEST})
