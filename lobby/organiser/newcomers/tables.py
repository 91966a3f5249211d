"""A file or pasted text, as tables: one for text, and one for each visible sheet of a workbook."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.errors import Malformed, TooLarge
from ginclub.text.cleaning import check_storable

LARGEST_FILE = 3 * 2**20
MOST_CELLS = 250_000
SECONDS, MEMORY = 5, 256 * 2**20  # to read a workbook
LETTERS = [first + last for first in ("", *"ABCDEFGHI") for last in ascii_uppercase]
# What comes along when text is copied from a page or a messenger.
_UNSEEN = re.compile("[\0\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LARGE = gettext_lazy("This file has too many cells. Copy the names and addresses into a new one.")
_BROKEN = gettext_lazy("The club cannot read this file. Save the list as .xlsx or as CSV.")

Cells = dict[str, str]  # those that are not empty, by their column's letter


class Table(NamedTuple):
    rows: dict[int, Cells]  # those that are not empty, numbered as a spreadsheet shows them
    name: str = ""
    hidden: Container[int] = ()
    encoding: str = ""


def tables_in(source: bytes | str, encoding: str = "") -> list[Table]:
    if len(source) > LARGEST_FILE:
        raise TooLarge("too_large", _("A list may be at most %d MiB.") % (LARGEST_FILE >> 20))
    if isinstance(source, str):
        return [Table(_rows(_cells(source)))]
    if source.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _sheets(source)
    from bs4 import UnicodeDammit  # slow to import, and seldom needed

    # By the BOM, or else the first that fits. A statistical guess misreads short lists.
    likely = ["utf-8", "windows-1251", "windows-1252"]
    encoding = encoding or UnicodeDammit(source, user_encodings=likely).original_encoding or "utf-8"
    try:
        text = source.decode(encoding)
    except (LookupError, ValueError):
        raise Malformed("bad_encoding", _("This file is not text in %s.") % encoding) from None
    if "\0" in text or "BEGIN:VCARD" in text[:20]:  # a phone's contacts are no table
        raise Malformed("unreadable", str(_BROKEN))
    return [Table(_rows(_cells(text)), encoding=encoding)]


def _cells(text: str) -> Iterator[tuple[int, int, str]]:
    check_storable(text)
    lines = io.StringIO(text.lstrip("\ufeff"), newline="").readlines()
    mark = max("\t;,|", key=lambda mark: sum(mark in line for line in lines[:1000]))
    reader, number, end = csv.reader(lines, delimiter=mark, skipinitialspace=True), 1, 0
    try:
        for row in reader:
            start, end = end, reader.line_num
            if end - start > 1:  # a cell may have several lines, but none that could be a row
                inner = (line.count(mark) for cell in row for line in cell.strip().splitlines()[1:])
                if "".join(lines[start:end]).count('"') % 2 or len(row) - 1 <= max([-1, *inner]):
                    raise csv.Error
            yield from ((number, at, cell) for at, cell in enumerate(row) if cell) if row else ()
            number += 1
    except csv.Error:  # its own is for a cell of over 128 KiB
        message = _("A quotation mark in row %d is not closed, and swallows rows. Remove it.")
        raise Malformed("unclosed_quote", message % number) from None


def _sheets(content: bytes) -> list[Table]:
    command = [sys.executable, f"{Path(__file__).parent}/workbook.py", f"{MOST_CELLS}", f"{MEMORY}"]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLarge("too_large", str(_LARGE)) from None
    if done.returncode and re.search(b"(?i)memory|limit", done.stderr):
        raise TooLarge("too_large", str(_LARGE))
    if done.returncode:
        raise Malformed("unreadable", str(_BROKEN))
    sheets = map(json.loads, done.stdout.splitlines())
    return [Table(_rows(cells), name, set(hidden)) for name, cells, hidden in sheets]


def _rows(cells: Iterable[tuple[int, int, str]]) -> dict[int, Cells]:
    rows: dict[int, Cells] = {}
    for count, (number, at, cell) in enumerate(cells):
        if count == MOST_CELLS or at >= len(LETTERS):
            raise TooLarge("too_large", str(_LARGE))
        if text := tidy_cell(cell):
            rows.setdefault(number, {})[LETTERS[at]] = text
    return rows


def tidy_cell(cell: str) -> str:
    return " ".join(_UNSEEN.sub("", cell).split())[:300]  # above any name or address
