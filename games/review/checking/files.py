"""Finding the records in a file, however an editor saved it."""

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


def read_records(file: io.BufferedReader) -> Iterator[Any]:
    """Each record's JSON in turn or, in place of one that cannot be read, a `ClubError`."""
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="replace")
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
