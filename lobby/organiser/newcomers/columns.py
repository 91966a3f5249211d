"""Finding the names and addresses in a table, by its header or else by what the columns hold."""

import re
import string
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ginclub.errors import Malformed
from ginclub.text.cleaning import check_storable
from lobby.organiser.newcomers import tables
from lobby.organiser.newcomers.tables import MOST_ROWS, MOST_TITLE_ROWS, Table

_ADDRESS = re.compile(r"[^\s@,;<>()\"]+@[^\s@,;<>()\"]+")
_IN_BRACKETS = re.compile(f"<{_ADDRESS.pattern}>")
_YEAR = re.compile(r"20\d\d")
_NUMBERING = re.compile(r"^\d+[.)]\s+")
_PUNCTUATION = ' ,;:<>()"–—-'


@dataclass(frozen=True)
class Row:
    number: int
    name: str
    email: str


@dataclass(frozen=True)
class Words:
    """What people write in a list, in each of the club's languages. The likeliest come first."""

    names: list[str]
    surnames: list[str]
    addresses: list[str]
    vague: list[str]  # of a header, but the column may hold a postal address
    titles: list[str]
    totals: list[str]
    no_address: list[str]


def rows_in_file(content: bytes) -> list[Row]:
    tables.check_size(len(content))
    if not tables.is_workbook(content):
        return rows_in_text(tables.text_of(content))
    sheets = list(filter(None, tables.sheets_of(content)))
    return _rows(next(filter(_landmarks, sheets), sheets[0]) if sheets else {})


def rows_in_text(text: str) -> list[Row]:
    tables.check_size(len(text))
    check_storable(text)
    return _rows(max(tables.split_each_way(text), key=_fit))


def _fit(table: Table) -> tuple[int, bool, int, bool]:
    """The right separator gives labels and addresses their own cells, and splits most rows.

    Where two plainly do, the earlier wins: a comma is the likeliest to stand inside a cell.
    """
    labels = _labels_in(table.get(_header_of(table), []))
    is_split = 2 * sum(len(cells) > 1 for cells in table.values()) > len(table)
    is_plain = is_split and any(_holds_an_address_apart(cells[1:]) for cells in table.values())
    return labels, is_plain, 0 if is_plain else _landmarks(table), is_split


def _holds_an_address_apart(cells: list[str]) -> bool:
    return any(_stands_apart(found, cell) for cell in cells for found in _ADDRESS.findall(cell))


def _landmarks(table: Table) -> int:
    header = table.get(_header_of(table), [])
    return _labels_in(header) + sum(map(_has_address, table.values()))


def _rows(table: Table) -> list[Row]:
    header_at = _header_of(table)
    header = list(map(_label, table.get(header_at, [])))
    start = header_at or _last_title(table)
    body = {n: cells for n, cells in table.items() if n > start and cells != table.get(header_at)}
    _check_one_a_row(body, is_only_row=len(table) == 1)
    email_at = _labelled(header, _words().addresses)
    if email_at is None:
        email_at = _fullest_of_addresses(body)
    name_at = _labelled(header, _words().names)
    if name_at is None:
        name_at = _first_of_names(body, besides=email_at)
    rows = [_row(n, _cell(cells, name_at), _cell(cells, email_at)) for n, cells in body.items()]
    rows = [row for row in rows if (row.name or row.email) and not _is_total(row)]
    if (surname_at := _labelled(header, _words().surnames)) not in (None, name_at):
        rows = _told_apart(rows, {n: _cell(cells, surname_at) for n, cells in body.items()})
    if not rows:
        raise Malformed("empty_list", _("There is nobody in this list."))
    if len(rows) > MOST_ROWS:
        raise tables.too_many_rows()
    return rows


def _check_one_a_row(body: Table, *, is_only_row: bool) -> None:
    """All but the first on a line would be lost, or a name would get another's address."""
    for number, cells in body.items():
        line = " ".join(cells)
        is_line_of_names = "@" not in line and sum(map(_has_letters, cells)) > 1
        if len(_IN_BRACKETS.findall(line)) > 1 or (
            is_only_row and (is_line_of_names or line.count("@") > 1)
        ):
            message = _("Row %d seems to name several members. Give each a line of their own.")
            raise Malformed("several_in_a_row", message % number)


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _told_apart(rows: list[Row], surnames: dict[int, str]) -> list[Row]:
    """Those who share a name get their surnames."""
    bearers = Counter(row.name.casefold() for row in rows)
    return [
        replace(row, name=f"{row.name} {surnames[row.number]}".strip())
        if bearers[row.name.casefold()] > 1
        else row
        for row in rows
    ]


def _is_total(row: Row) -> bool:
    return "@" not in row.email and _label(row.name).rstrip(string.digits) in _words().totals


def _row(number: int, name: str, email: str) -> Row:
    """Someone who types a list may put both into one cell, as in `Anna <anna@example.org>`."""
    name = _NUMBERING.sub("", name)
    if _label(email) in ("", *_words().no_address):
        email = ""
    if not (name and email) and len(found := _ADDRESS.findall(name or email)) == 1:
        name, email = (name or email).replace(found[0], "").strip(_PUNCTUATION), found[0]
    elif len(found := _ADDRESS.findall(email)) == 1 and _stands_apart(found[0], email):
        email = found[0]
    return Row(number, name, email.removeprefix("mailto:").rstrip("."))


def _stands_apart(address: str, cell: str) -> bool:
    """As beside a phone number. After a mere space, it may be the end of a mistyped address."""
    has_whole_domain = "." in address.rpartition("@")[2]  # or a comma was typed for its dot
    return has_whole_domain and address in re.split(r"\s*[,;<>()]\s*", cell)


def _header_of(table: Table) -> int:
    """The number of the header's row, or 0."""
    top = list(table.items())[:MOST_TITLE_ROWS]
    for number, cells in top:
        labels = set(map(_label, cells))
        if labels.intersection(_words().names) and labels.intersection(_words().addresses):
            return number
    for number, cells in top:
        if _has_address(cells):
            break
        # A word that comes again, such as “player” in a column of roles, is no label.
        if _labels_in(cells) and not _comes_again(table, number):
            return number
    return 0


def _comes_again(table: Table, number: int) -> bool:
    labels = [(at, cell) for at, cell in enumerate(table[number]) if _labels_in([cell])]
    others = (cells for cells in table.values() if cells != table[number])
    return any(_cell(cells, at) == label for cells in others for at, label in labels)


def _last_title(table: Table) -> int:
    """With no header, only its words tell a title from a member who has no address."""
    last = 0
    for number, cells in table.items():
        if _has_address(cells) or not _is_title(cells, stands_apart=number + 1 not in table):
            break
        last = number
    return last


def _is_title(cells: list[str], *, stands_apart: bool) -> bool:
    if cells[0].startswith(("#", "sep=")):
        return True
    words = re.findall(r"\w+", " ".join(cells))
    is_phrase = len(words) > 1 and not all(word[0].isupper() for word in words)
    is_told = not set(map(str.casefold, words)).isdisjoint(_words().titles)
    has_year = any(map(_YEAR.fullmatch, words))
    return not any(cells[1:]) and (is_told or (is_phrase and (stands_apart or has_year)))


def _labelled(header: list[str], labels: list[str]) -> int | None:
    return next((header.index(label) for label in labels if label in header), None)


def _fullest_of_addresses(body: Table) -> int | None:
    found = Counter(
        at
        for cells in body.values()
        for at, cell in enumerate(cells)
        if "@" in cell and (_ADDRESS.fullmatch(cell) or (at and _ADDRESS.search(cell)))
    )
    return found.most_common(1)[0][0] if found else None


def _first_of_names(body: Table, *, besides: int | None) -> int | None:
    """The first column whose words vary as names do, which those of a town or a role do not."""
    different = {
        (at, cell)
        for cells in body.values()
        for at, cell in enumerate(cells)
        if at != besides and _has_letters(cell)
    }
    counts = Counter(at for at, _cell in different)
    return min((at for at in counts if 2 * counts[at] > max(counts.values())), default=None)


def _cell(cells: list[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""


def _has_address(cells: list[str]) -> bool:
    return any("@" in cell and _ADDRESS.fullmatch(cell) for cell in cells)


def _labels_in(cells: list[str]) -> int:
    labels = {*_words().names, *_words().addresses, *_words().vague}
    return sum(_label(cell) in labels for cell in cells)


def _label(cell: str) -> str:
    """`E-mail (if any):` is `email`."""
    return "".join(filter(str.isalnum, cell.partition("(")[0].casefold()))


@cache
def _words() -> Words:
    words = Words([], [], [], [], [], [], [])
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            words.names.extend(_split(_name_labels()))
            words.surnames.extend(_split(pgettext("headers of a column", "surname, last name")))
            words.addresses.extend(_split(_address_labels()))
            words.vague.extend(_split(pgettext("headers of a column", "address, contacts")))
            words.titles.extend(
                _split(pgettext("words of a list’s title", "list, members, players, club"))
            )
            words.totals.extend(_split(pgettext("under a list", "total, totals")))
            words.no_address.extend(
                _split(pgettext("in place of an address", "none, no, n/a, not given"))
            )
    return words


def _name_labels() -> str:
    return pgettext(
        "headers of a column",
        "name, full name, player name, member name, username, nickname, first name, player, "
        "member, names, last name, surname",
    )


def _address_labels() -> str:
    return pgettext("headers of a column", "email, email address, mail, mail address, emails")


def _split(words: str) -> list[str]:
    return list(map(_label, words.split(",")))
