"""Which sheet, columns and rows hold the members. In any doubt, the organiser is asked."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from ginclub.errors import Malformed, TooLarge
from lobby.organiser.newcomers import cells
from lobby.organiser.newcomers.cells import has_words, is_address, label, labels_of
from lobby.organiser.newcomers.checking import Row, Status, garbling
from lobby.organiser.newcomers.tables import LETTERS, Cells, Table, tables_in

MOST_ROWS = 5000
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
        self.table, *rivals = self._likely(tables, sheet)
        self.columns = sorted(set[str]().union(*self.table.rows.values()), key=LETTERS.index)

        given = {label(c) for c in (*name_columns, email_column) if c and c.upper() not in LETTERS}
        self.heading_row = _heading_row(self.table, labels_of(*_HEADINGS) | given)
        self.headings = self.table.rows.get(self.heading_row, {})
        self.body: dict[int, Cells] = {}  # the rows that may be people
        self._skipped: dict[int, str] = {}  # the others, and why
        self._sort_rows()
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
        rows = [self._row(n, row) for n, row in self.table.rows.items() if n != left_out]
        # "Wood, Anna" is one name only where most are written so. Elsewhere it may be a couple.
        commas = [row.name.count(",") == 1 for row in rows if row.status is Status.NEW]
        return list(map(_first_name_first, rows)) if 2 * sum(commas) > len(commas) else rows

    def unread(self) -> list[str]:
        """The other columns that may hold people."""
        read = {*self.name_columns, self.email_column, *self._headed("other")}
        return [self.legend[column] for column in self._holding(has_words) if column not in read]

    def _likely(self, tables: list[Table], sheet: str) -> list[Table]:
        named = [table for table in tables if table.name.casefold() == sheet.casefold()]
        if sheet and not named:
            raise _unknown("sheet", sheet, self.sheets)
        lists = (t for t in tables if "@" in str(t.rows) or _heading_row(t, labels_of(*_NAMES)))
        return named or list(lists) or tables

    def _sort_rows(self) -> None:
        for number, row in self.table.rows.items():
            if why := self._why_skipped(number, row):
                self._skipped[number] = why
            else:
                self.body[number] = row
            if max(len(self.body), len(self._skipped)) > MOST_ROWS:
                message = _("A list may have at most %d members.") % MOST_ROWS
                raise TooLarge("too_many_rows", message)
        for number in self._standing_apart():
            del self.body[number]
            self._skipped[number] = _("This row stands apart, as a title or a signature does.")

    def _why_skipped(self, number: int, row: Cells) -> str:
        text, is_on_top = " ".join(row.values()), not (self.body or self.headings)
        if number in self.table.hidden:
            return _("This row is hidden in the spreadsheet.")
        is_title = (
            _is_lone(row) and cells.is_title(text, is_on_top=is_on_top) and not garbling(text)
        )
        if is_title or text[:4] == "sep=" or number < self.heading_row or row == self.headings:
            return _("This row is a title or has headings.")
        return _("This row is a total.") if "@" not in text and cells.is_total(text) else ""

    def _standing_apart(self) -> list[int]:
        """A lone cell above or below, past an empty row, if the list has no other empty row."""
        if len(numbers := list(self.body)) < 4:
            return []
        top = [] if self.headings or self._is_unbroken(*numbers[:2]) else numbers[:1]
        bottom = [] if self._is_unbroken(*numbers[-2:]) else numbers[-1:]
        is_whole = self._is_unbroken(numbers[len(top)], numbers[-1 - len(bottom)])
        return [number for number in top + bottom if is_whole and _is_lone(self.body[number])]

    def _is_unbroken(self, first: int, last: int) -> bool:
        return all(number in self.table.rows for number in range(first, last))

    def _row(self, number: int, row: Cells) -> Row:
        parts = [row[column] for column in self.name_columns if column in row]
        name, email = cells.name_and_address(parts, row.get(self.email_column or "", ""))
        why = self._skipped.get(number, "")
        is_nameless = not any(map(str.isalpha, name))
        if not email and (is_nameless or (why and number not in self.table.hidden)):
            name = " ".join(row.values())[:100]
            why = why or _("There is no name or address in this row.")
        return Row(number, name, email, Status.SKIPPED if why else Status.NEW, why)

    def _column(self, given: str) -> str:
        found = [column for column, text in self.headings.items() if label(text) == label(given)]
        found = [given.upper()] if given.upper() in self.columns else found
        if len(found) != 1:
            raise _unknown("column", given, self.legend.values())
        return found[0]

    def _plain_names(self) -> list[str]:
        addresses = [*self._holding(is_address), *self._headed("email")]
        wordy = [column for column in self._holding(has_words) if column not in addresses]
        if not self.headings:
            return self.columns if len(self.columns) == 1 else wordy if len(wordy) == 1 else []
        alike = [c for c in wordy if c in self._headed(*_NAMES) or self._mentions(c, "in a name")]
        past_a_gap = {c for c in wordy[1:] if LETTERS[LETTERS.index(c) - 1] not in self.columns}
        is_below = any(_known(row, labels_of(*_HEADINGS)) > 1 for row in self.body.values())
        if is_below or past_a_gap - set(alike) or set(wordy) - set(self.headings):
            return []  # there may be a second list
        names, firsts, surnames = ([c for c in self._headed(k) if c in wordy] for k in _NAMES)
        if len(firsts or names) == len(surnames) == 1:
            return (firsts or names) + surnames
        if firsts and set(wordy) - set(self._headed(*_HEADINGS)) - set(alike):
            return []  # the surname may stand under an unknown heading
        return alike if len(alike) == 1 and alike in (wordy, names, firsts) else []

    def _plain_email(self) -> str | None:
        found = {*self._headed("email")} & {*self._holding(has_words)}
        found.update(self._holding(is_address) or self._holding(cells.ADDRESS.search))
        column, *rivals = found - set(self.name_columns) or {""}
        # Under another heading, such as "Invited by", they may be other people's.
        is_plain = column not in self.headings or self._mentions(column, "in an email")
        return column if is_plain and not rivals else None

    def _holding(self, test: Callable[[str], object]) -> list[str]:
        rows = self.body.values()
        return [c for c in self.columns if any(test(row[c]) for row in rows if c in row)]

    def _headed(self, *kinds: str) -> list[str]:
        return [c for c, text in self.headings.items() if label(text) in labels_of(*kinds)]

    def _mentions(self, column: str, kind: str) -> bool:
        return any(part in label(self.headings.get(column, "")) for part in labels_of(kind))


def _heading_row(table: Table, known: frozenset[str]) -> int:
    """Of the top rows, the one with the most known headings, or 0."""
    best, most, is_top = 0, 0, True
    for number, row in list(table.rows.items())[:30]:
        is_top = is_top and "@" not in str(row)
        # A lone word is no heading under a member, or if it comes again, as in a column of roles.
        if (count := _known(row, known)) == 1:
            cell = next(cell for cell in row.items() if label(cell[1]) in known)
            count = is_top and all(o == row or cell not in o.items() for o in table.rows.values())
        best, most = (number, count) if count > most else (best, most)
    return best


def _known(row: Cells, known: frozenset[str]) -> int:
    return 0 if "@" in str(row) else sum(label(text) in known for text in row.values())


def _is_lone(row: Cells) -> bool:
    return len(row) == 1 and "@" not in str(row)


def _first_name_first(row: Row) -> Row:
    """Not for "Anna Wood, treasurer", whose comma is then refused."""
    surname, _comma, first = row.name.partition(",")
    is_plain = len(surname.split()) == 1 and first.strip()[:1].isupper() and not row.error
    return replace(row, name=f"{first} {surname}".strip()) if is_plain else row


def _unknown(what: str, given: str, known: Iterable[str]) -> Malformed:
    message = _("“%(given)s” is not just one of these: %(known)s")
    return Malformed(f"unknown_{what}", message % {"given": given, "known": "; ".join(known)})
