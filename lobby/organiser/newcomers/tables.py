"""A file or pasted text, as the tables that it may be: a workbook's sheets, or text split up."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from django.utils.translation import gettext as _

from ginclub.errors import ClubError, Malformed, TooLarge

MOST_ROWS = 5000
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 100
MOST_SHEETS = 5
LONGEST_CELL = 300  # above any name or address
MIB = 1024 * 1024
LARGEST_FILE = 3 * MIB
LARGEST_UNPACKED = 16 * MIB
# What comes along when text is copied from a page or a messenger.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LAST_ROW = 1_048_576  # of Excel's grid

# The rows that are not empty, under the numbers that a spreadsheet shows.
Table: TypeAlias = dict[int, list[str]]


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def check_size(length: int) -> None:
    if length > LARGEST_FILE:
        raise TooLarge("too_large", _("A list may be at most %d MiB.") % (LARGEST_FILE // MIB))


def too_many_rows() -> TooLarge:
    return TooLarge("too_many_rows", _("A list may have at most %d members.") % MOST_ROWS)


def text_of(content: bytes) -> str:
    from bs4 import UnicodeDammit  # slow to import, and seldom needed

    # By the BOM, or else the first of these that fits. A statistical guess misreads short lists.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1251"]).unicode_markup
    if text is None or "\0" in text:
        raise _unreadable()
    return text


def split_each_way(text: str) -> list[Table]:
    """By tabs, by semicolons and by commas."""
    try:
        return [
            _table(csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True))
            for mark in "\t;,"
        ]
    except csv.Error:
        raise _unreadable() from None


def sheets_of(content: bytes) -> list[Table]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile unpacks no more of a part than the size that it declares.
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
                message = _("This workbook unpacks to over %d MiB. Copy the list into a new one.")
                raise TooLarge("too_large", message % (LARGEST_UNPACKED // MIB))
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return [
            _table(sheet.iter_rows(max_row=_LAST_ROW, max_col=MOST_COLUMNS, values_only=True))
            for sheet in sheets[:MOST_SHEETS]
        ]
    except ClubError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise _unreadable() from error


def _table(rows: Iterable[Sequence[object]]) -> Table:
    table: Table = {}
    empty = None
    for number, row in enumerate(rows, start=1):
        if row is empty:  # openpyxl gives one tuple for every row of a gap
            continue
        if any(cells := [text_in(cell) for cell in row[:MOST_COLUMNS]]):
            table[number] = cells
        else:
            empty = row
        if len(table) > MOST_ROWS + MOST_TITLE_ROWS:
            raise too_many_rows()
    return table


def text_in(cell: object) -> str:
    if cell is None:
        return ""
    return " ".join(_UNSEEN.sub("", str(cell)).split())[:LONGEST_CELL]


def _unreadable() -> Malformed:
    return Malformed(
        "unreadable", _("The club cannot read this file. Save the list as .xlsx or as CSV.")
    )
