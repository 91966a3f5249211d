"""Which sheet and columns hold the members. Where there is any doubt, the organiser is asked."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from ginclub.errors import Malformed, TooLarge
from lobby.organiser.newcomers.checking import Row
from lobby.organiser.newcomers.tables import LETTERS, Cells, Table, tables_in

MOST_ROWS = 5000
_ADDRESS = re.compile(r'(?<![^\s,;:<(\["])(?:mailto:)?([^\s@,;:<>()\["]+@[^\s@,;<>()\]"]+)')
_PHONE = re.compile(r"(?<=[^\W\d]|\.)[\s,;:–—-]{1,3}\(?\+?\d(?:[ ()-]{0,2}\d){6,14}\)?$")
_WORD = re.compile(r"[^\W\d_]+")
_WORDS = {
    "name": pgettext_lazy(
        "headings", "name, names, full name, your name, player, player name, member, member name"
    ),
    "first": pgettext_lazy("headings", "first name, given name, forename, first"),
    "surname": pgettext_lazy("headings", "surname, last name, family name, last"),
    "email": pgettext_lazy("headings", "email, emails, email address, mail, mail address"),
    "other": pgettext_lazy("headings", "#, address, contacts, phone, timestamp, town, notes"),
    "in a name": pgettext_lazy("parts of headings", "name"),
    "in an email": pgettext_lazy("parts of headings", "mail, address, contact"),
    "title": pgettext_lazy("words of a list’s title", "list, members, players, club, roster"),
    "total": pgettext_lazy("under a list", "total, totals, subtotal, grand total"),
    "none": pgettext_lazy("in place of an address", "none, no, n/a, not given, no email"),
}
_NAMES = ("name", "first", "surname")
_HEADINGS = (*_NAMES, "email", "other")


class Reading:
    """A list, read as the organiser has said. `question` names what they have still to say."""

    def __init__(
        self,
        source: bytes | str,
        name_columns: Sequence[str] = (),
        email_column: str | None = None,  # empty for a list with no addresses
        sheet: str = "",
        encoding: str = "",
    ) -> None:
        tables = [table for table in tables_in(source, encoding) if table.rows] or [Table({})]
        self.sheets = [table.name for table in tables if table.name]
        likely = [table for table in tables if table.name.casefold() == sheet.casefold()]
        if sheet and not likely:
            raise _unknown("sheet", sheet, self.sheets)
        lists = (t for t in tables if "@" in str(t.rows) or _heading_row(t, _words(*_NAMES)))
        self.table, *rivals = likely or list(lists) or tables
        self.columns = sorted(set[str]().union(*self.table.rows.values()), key=LETTERS.index)
        given = {_label(c) for c in (*name_columns, email_column) if c and c.upper() not in LETTERS}
        self.heading_row = _heading_row(self.table, _words(*_HEADINGS) | given)
        self.headings = self.table.rows.get(self.heading_row, {})
        self.body: dict[int, Cells] = {}  # the rows that may be people
        self._skipped: dict[int, str] = {}
        for number, cells in self.table.rows.items():
            if why := self._why_skipped(number, cells):
                self._skipped[number] = why
            else:
                self.body[number] = cells
            if max(len(self.body), len(self._skipped)) > MOST_ROWS:
                message = _("A list may have at most %d members.") % MOST_ROWS
                raise TooLarge("too_many_rows", message)
        if not (self.body or self.table.hidden or rivals):
            raise Malformed("empty_list", _("There is nobody in this list."))
        examples = ChainMap(self.headings, *self.body.values(), *self.table.rows.values())
        self.legend = {column: f"{column}: {examples[column][:60]}" for column in self.columns}
        self.name_columns = list(map(self._column, name_columns)) or self._plain_names()
        given_email = email_column and self._column(email_column)
        self.email_column = self._plain_email() if given_email is None else given_email
        doubts = {"sheet": bool(rivals), "name_columns": not self.name_columns}
        doubts["email_column"] = self.email_column is None
        self.question = next(filter(doubts.get, doubts), "")
        self.answers = self.sheets if rivals else list(self.legend.values())

    def rows(self) -> list[Row]:
        """Every row but the empty ones, and the headings where they are beyond doubt."""
        left_out = self.heading_row if set(self._headed(*_NAMES)) & set(self.name_columns) else 0
        return [self._row(n, cells) for n, cells in self.table.rows.items() if n != left_out]

    def unread(self) -> list[str]:
        """The other columns that may hold people."""
        read = {*self.name_columns, self.email_column, *self._headed("other")}
        return [self.legend[column] for column in self._holding(_has_words) if column not in read]

    def _row(self, number: int, cells: Cells) -> Row:
        name, email = "", cells.get(self.email_column or "", "")
        for part in filter(None, map(cells.get, self.name_columns)):
            if name == part or f" {part} " not in f" {name} ":  # "Name" may hold the surname too
                name = re.sub(r"^(\d+[.)]|[-•*]) ", "", f"{name} {part}".strip())
        email = email if "@" in email or _has_words(email) else ""
        if len(found := _ADDRESS.findall(email or name)) == 1:
            if not email:  # typed into one cell, as in `Anna <anna@example.org>`
                name, email = _ADDRESS.sub("", name).strip(' ,;:<>()[]"–—-'), found[0]
            elif _is_address(email) or f"<{found[0]}>" in email:
                email = found[0]
        name = _PHONE.sub("", name)  # as in `Anna 555-0100`: every member would see it
        skipped = self._skipped.get(number, "")
        if not email and (not _WORD.search(name) or (skipped and number not in self.table.hidden)):
            name = " ".join(cells.values())[:100]
            skipped = skipped or _("There is no name or address in this row.")
        return Row(number, name, email.rstrip("."), skipped)

    def _why_skipped(self, number: int, cells: Cells) -> str:
        said = _WORD.findall(text := " ".join(cells.values()))
        if number in self.table.hidden:
            return _("This row is hidden in the spreadsheet.")
        is_phrase = len(said) > 1 and not all(word[0].isupper() for word in said)
        is_told = not _words("title").isdisjoint(map(str.casefold, said))
        is_title = is_phrase and is_told
        if not (self.body or self.headings):
            stands_apart = number + 1 not in self.table.rows
            is_title = is_told or (is_phrase and stands_apart) or bool(re.search(r" 20\d\d", text))
        is_title = "@" not in text and ((is_title and len(cells) == 1) or text[:4] == "sep=")
        if is_title or number < self.heading_row or cells == self.headings:
            return _("This row is a title or has headings.")
        is_total = {_label("".join(said[:count])) for count in (1, 2)} & _words("total")
        return _("This row is a total.") if is_total and "@" not in text else ""

    def _column(self, given: str) -> str:
        found = [column for column, text in self.headings.items() if _label(text) == _label(given)]
        found = [given.upper()] if given.upper() in self.columns else found
        if len(found) != 1:
            raise _unknown("column", given, self.legend.values())
        return found[0]

    def _plain_names(self) -> list[str]:
        addresses = [*self._holding(_is_address), *self._headed("email")]
        wordy = [column for column in self._holding(_has_words) if column not in addresses]
        if not self.headings:
            return self.columns if len(self.columns) == 1 else wordy if len(wordy) == 1 else []
        alike = [c for c in wordy if c in self._headed(*_NAMES) or self._mentions(c, "in a name")]
        past_a_gap = {c for c in wordy[1:] if LETTERS[LETTERS.index(c) - 1] not in self.columns}
        is_below = any(_known(cells, _words(*_HEADINGS)) > 1 for cells in self.body.values())
        if is_below or past_a_gap - set(alike) or set(wordy) - set(self.headings):
            return []  # there may be a second list
        names, firsts, surnames = ([c for c in self._headed(k) if c in wordy] for k in _NAMES)
        if len(firsts or names) == len(surnames) == 1:
            return (firsts or names) + surnames
        if firsts and set(wordy) - set(self._headed(*_HEADINGS)) - set(alike):
            return []  # the surname may stand under an unknown heading
        return alike if len(alike) == 1 and alike in (wordy, names, firsts) else []

    def _plain_email(self) -> str | None:
        found = {*self._headed("email")} & {*self._holding(_has_words)}
        found.update(self._holding(_is_address) or self._holding(_ADDRESS.search))
        column, *rivals = found - set(self.name_columns) or {""}
        # Under another heading, such as "Invited by", they may be other people's.
        is_plain = column not in self.headings or self._mentions(column, "in an email")
        return column if is_plain and not rivals else None

    def _holding(self, test: Callable[[str], object]) -> list[str]:
        rows = self.body.values()
        return [c for c in self.columns if any(test(cells[c]) for cells in rows if c in cells)]

    def _headed(self, *kinds: str) -> list[str]:
        return [column for column, text in self.headings.items() if _label(text) in _words(*kinds)]

    def _mentions(self, column: str, kind: str) -> bool:
        return any(part in _label(self.headings.get(column, "")) for part in _words(kind))


def _heading_row(table: Table, known: frozenset[str]) -> int:
    """Of the top rows, the one with the most known headings, or 0."""
    best, most, is_top = 0, 0, True
    for number, row in list(table.rows.items())[:30]:
        is_top = is_top and "@" not in str(row)
        # A lone word is no heading under a member, or if it comes again, as in a column of roles.
        if (count := _known(row, known)) == 1:
            cell = next(cell for cell in row.items() if _label(cell[1]) in known)
            count = is_top and all(o == row or cell not in o.items() for o in table.rows.values())
        best, most = (number, count) if count > most else (best, most)
    return best


def _known(row: Cells, known: frozenset[str]) -> int:
    return 0 if "@" in str(row) else sum(_label(text) in known for text in row.values())


def _is_address(cell: str) -> bool:
    """Perhaps beside a phone number. Beside a word, it may be the end of a mistyped address."""
    return bool("@" in cell and _ADDRESS.search(cell) and not _WORD.search(_ADDRESS.sub("", cell)))


def _has_words(cell: str) -> bool:
    return bool(_WORD.search(cell)) and _label(cell) not in _words("none")


def _label(cell: str) -> str:
    return re.sub(r"\(.*|[^\w#№]|_", "", cell.casefold())  # `E-mail (if any):` is `email`


@cache
def _words(*kinds: str) -> frozenset[str]:
    found = list[str]()
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            found += (word for kind in kinds for word in _WORDS[kind].split(","))
    return frozenset(map(_label, found))


def _unknown(what: str, given: str, known: Iterable[str]) -> Malformed:
    message = _("“%(given)s” is not just one of these: %(known)s")
    return Malformed(f"unknown_{what}", message % {"given": given, "known": "; ".join(known)})
