"""Finding the records in a file, however an editor saved it."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from django.utils.translation import gettext as _

from games.review.checking.parsing import LONGEST, PADDING, parse
from ginclub.errors import Malformed

MOST_SKIPPED = 16  # times `LONGEST`: a line still longer may never end, so reading stops

_RECORD_ON_A_LINE = re.compile(r'\n[ \t\ufeff]*\{.*"entries"')

# No record holds a NUL, so it can stand for bytes that are not text, and spoil their line alone.
codecs.register_error("as_nul", lambda error: ("\0", error.end))


def read_records(file: IO[bytes]) -> Iterator[Any]:
    """Each record's JSON in turn or, in place of one that cannot be read, a `ClubError`."""
    text = _as_text(file)
    first = next(_lines(text), None)
    if first is None:
        yield Malformed("empty_file", _("The file is empty."))
        return
    rest = ""
    if len(first) <= LONGEST and not isinstance(next(parse(first)), dict):
        # Either a record runs over many lines, or the first of many records is broken.
        rest = text.read(LONGEST) + text.readline(LONGEST)
        records = parse(f"{first}\n{rest}")
        record = next(records)
        if isinstance(record, dict | list) or not _RECORD_ON_A_LINE.search(f"\n{rest}"):
            yield from chain([record], records)
            return
    for line in chain([first], _lines(io.StringIO(rest)), _lines(text)):
        yield from parse(line)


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
            if line := line.strip(PADDING):
                yield line
        else:
            _skip_rest_of_line(text)
            yield line


def _skip_rest_of_line(text: IO[str]) -> None:
    pieces = (text.readline(LONGEST) for _piece in range(MOST_SKIPPED))
    if not any(not piece or piece.endswith("\n") for piece in pieces):
        text.close()
