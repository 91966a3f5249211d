"""Finding the records in a file, however an editor saved it."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from django.utils.translation import gettext as _

from games.rules.refusal import excerpt
from ginclub.errors import Malformed, Refused, TooLarge

LONGEST = 8_000_000  # characters in a record; a match to 100 has about 30,000
DEEPEST = 64
MOST_SKIPPED = 16  # times `LONGEST`: a line still longer may never end, so reading stops

_PADDING = " \t\n\f\v\xa0\ufeff\x1a"
_RECORD_ON_A_LINE = re.compile(r'\n[ \t\ufeff]*\{.*"entries"')

# No record holds a NUL, so it can stand for bytes that are not text, and spoil their line alone.
codecs.register_error("as_nul", lambda error: ("\0", error.end))  # type: ignore[attr-defined]


def read_records(file: IO[bytes]) -> Iterator[Any]:
    """Each record's JSON in turn or, in place of one that cannot be read, a `Refused`."""
    text = _as_text(file)
    first = next(_lines(text), None)
    if first is None:
        yield Malformed("empty_file", _("The file is empty."))
        return
    record = _parse(first)
    rest = ""
    if not isinstance(record, dict) and len(first) <= LONGEST:
        # Either one record runs over many lines, or the first of many records is broken.
        rest = text.read(LONGEST)
        rest += text.readline(LONGEST)
        whole = _parse(f"{first}\n{rest}")
        if isinstance(whole, dict | list) or not _RECORD_ON_A_LINE.search(f"\n{rest}"):
            yield whole
            return
    yield record
    yield from map(_parse, chain(_lines(io.StringIO(rest)), _lines(text)))


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head, self.read_on = head, getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = self.head or self.read_on(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def _as_text(file: IO[bytes]) -> IO[str]:
    head = file.read(4)
    stream = io.BufferedReader(_Rejoined(head, file))
    return io.TextIOWrapper(stream, json.detect_encoding(head), errors="as_nul")


def _lines(text: IO[str]) -> Iterator[str]:
    """Those that are not blank. Of one that is too long, only enough to show that it is."""
    while not text.closed and (line := text.readline(LONGEST + 1)):
        if len(line) <= LONGEST or line.endswith("\n"):
            if line := line.strip(_PADDING):
                yield line
        else:
            _skip_rest_of_line(text)
            yield line


def _skip_rest_of_line(text: IO[str]) -> None:
    pieces = (text.readline(LONGEST) for _piece in range(MOST_SKIPPED))
    if not any(not piece or piece.endswith("\n") for piece in pieces):
        text.close()


def _parse(text: str) -> Any:
    if "\0" in text:
        return Malformed("not_text", _("This is not text in UTF-8 or UTF-16."))
    if len(text) > LONGEST:
        message = _("A record may be at most %(limit)d million characters long.")
        return TooLarge("too_large", message % {"limit": LONGEST // 1_000_000})
    text = text.strip(_PADDING)
    try:
        value = json.loads(text)
    except RecursionError:
        return _too_deep()
    except json.JSONDecodeError as error:
        return _broken(text, error.pos)
    except ValueError:
        return Malformed("bad_json", _("A number here has thousands of digits."))
    return _too_deep() if _is_too_deep(value) else value


def _broken(text: str, place: int) -> Refused:
    # Quoted rather than counted in lines, which would change with the way the file was saved.
    before = excerpt(" ".join(text[max(place - 1000, 0) : place].split())[-24:])
    if place >= len(text):
        message = _("The JSON is cut short after “%(text)s”.")
    elif before:
        message = _(
            "The JSON breaks after “%(text)s”. A file holds one record, or one on each line."
        )
    else:
        message = _("This is not JSON: a record begins with “{”.")
    return Malformed("bad_json", message % {"text": before})


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _depth in range(DEEPEST):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)


def _too_deep() -> Refused:
    message = _("A record may be nested at most %(limit)d levels deep.")
    return Malformed("too_deep", message % {"limit": DEEPEST})
