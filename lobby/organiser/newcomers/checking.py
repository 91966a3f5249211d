"""What each row of a list would become. Nothing is written."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from lobby.organiser.models import ListedName
from lobby.organiser.newcomers.cells import is_phrase

# From the wrong code page, Léa reads as Lйa, Анна as Àííà, from KOI8 as бООБ, and
# from a Mac's, Речной as ђечной, which no one Cyrillic alphabet spells.
_MIXED = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-zÀ-ÖØ-öø-ɏ]")
_BALKAN, _RUSSIAN = set("ђѓљњќћџ"), set("йыэюяёщъь")
_GARBLED = re.compile(r"\b[а-яё][А-ЯЁ]{2}|\b[À-ÖØ-öø-ÿ]{4}")


class Status(models.TextChoices):
    NEW = "new"
    EXISTS = "exists"
    REFUSED = "refused"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    name: str
    email: str
    status: Status = Status.NEW
    error: str = ""  # why it is refused or skipped
    note: str = ""  # how the member that exists differs from the row
    listed_as: str = ""  # the list's own name for it, once the row has been mended

    @cached_property
    def key(self) -> str:
        return names.key_of(self.name)


class Member(NamedTuple):
    id: int
    name: str
    key: str
    email: str
    is_confirmed: bool


def check_rows(rows: Sequence[Row]) -> list[Row]:
    """Where two rows want one name or address, the one that is given first has it."""
    rows = [
        replace(row, name=names.tidy(row.name), email=addresses.canonical(row.email))
        for row in rows
    ]
    club = _Club([row for row in rows if row.status is Status.NEW])
    return sorted(map(club.check, rows), key=lambda row: row.number)


def garbling(name: str) -> str | None:
    letters = set(name.lower())
    if _MIXED.search(name) or (letters & _BALKAN and letters & _RUSSIAN):
        return _("This name mixes two alphabets. Type it again, or choose another encoding.")
    if _GARBLED.search(name):
        return _("This name looks garbled. Type it again, or choose another encoding.")
    return None


class _Club:
    """The members that a list may mean, and the names and addresses that its rows have claimed."""

    def __init__(self, rows: list[Row]) -> None:
        self.named: dict[str, Member] = {}
        self.listed_as: dict[str, list[Member]] = defaultdict(list)
        self.holders: dict[str, Member] = {}
        self._look_up(rows)
        self.found: dict[int, Member] = {}  # by row
        self.named_in: dict[str, int] = {}
        self.given_in: dict[str, int] = {}
        # A member is found once, by the row that fits best, so a namesake never stands for them.
        for find in (self._by_both, self._by_address, self._by_name):
            for row in rows:
                free = (one for one in find(row) if one.key not in self.named_in)
                if row.number not in self.found and (member := next(free, None)):
                    self.found[row.number] = member
                    self.named_in[member.key] = row.number
                    self.given_in.setdefault(row.email, row.number)

    def _look_up(self, rows: list[Row]) -> None:
        keys = [row.key for row in rows]
        listed = dict(ListedName.objects.filter(key__in=keys).values_list("player", "key"))
        alike = Q(name_key__in=keys) | Q(email__in=[row.email for row in rows if row.email])
        confirmed = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True))
        found = Player.objects.members().filter(alike | Q(pk__in=listed)).order_by("pk")
        for values in found.values_list("pk", "name", "name_key", "email", confirmed):
            member = self.named[values[2]] = Member(*values)
            if member.id in listed:
                self.listed_as[listed[member.id]].append(member)
            if member.email and (member.is_confirmed or member.email not in self.holders):
                self.holders[member.email] = member

    def _known_as(self, key: str) -> list[Member]:
        return [*filter(None, [self.named.get(key)]), *self.listed_as.get(key, [])]

    def _by_both(self, row: Row) -> list[Member]:
        return [member for member in self._known_as(row.key) if member.email == row.email]

    def _by_address(self, row: Row) -> list[Member]:
        """Anyone can type in a stranger's address, so only a confirmed one tells who they are."""
        holder = self.holders.get(row.email)
        return [holder] if holder and holder.is_confirmed else []

    def _by_name(self, row: Row) -> list[Member]:
        """Two different addresses may well be two people."""
        if not row.email:
            return self._known_as(row.key)
        member = self.named.get(row.key)
        return [member] if member and not member.email and row.email not in self.holders else []

    def check(self, row: Row) -> Row:
        if row.status is Status.SKIPPED:
            return row
        if member := self.found.get(row.number):
            return replace(row, status=Status.EXISTS, note=_difference(row, member))
        if error := _fault_in(row) or self._clash(row.key, row.email):
            return replace(row, status=Status.REFUSED, error=error)
        self.named_in[row.key] = self.given_in[row.email] = row.number
        return row

    def _clash(self, key: str, email: str) -> str | None:
        if email and key in self.named_in and self.named_in[key] == self.given_in.get(email):
            return _("This repeats row %d. Leave it as it is.") % self.named_in[key]
        if key in self.named:
            return _("Another member has this name. Add a surname or an initial.")
        if key in self.named_in:
            message = _("The same name is in row %d. Add a surname or an initial.")
            return message % self.named_in[key]
        if email in self.holders:
            return _("The member %s already has this address.") % self.holders[email].name
        if email and email in self.given_in:
            message = _("The same address is in row %d. Give another, or none.")
            return message % self.given_in[email]
        return None


def _difference(row: Row, member: Member) -> str:
    if row.email and not member.email:
        return _("The club has no address for them. You can put it in on their page.")
    return _("In the club as “%s”.") % member.name if row.key != member.key else ""


def _fault_in(row: Row) -> str | None:
    if not row.name:
        return _("This row has no name.")
    if fault := garbling(row.name):
        return fault
    if not row.email and is_phrase(row.name):
        return _("This may be a heading. If it is a name, give the surname a capital.")
    try:
        names.validate_name(row.name)
        names.check_not_reserved(row.name)
    except ValidationError as error:
        return error.messages[0]
    try:
        if row.email:
            addresses.validate_address(row.email)
    except ValidationError:
        if row.email.count("@") > 1:
            return _("There are several addresses here. Keep one.")
        if "@" in row.email and not row.email.rpartition("@")[0].isascii():
            return _("The club can write only to an address with Latin letters before the @.")
        return _("This is not a mail address. Mend it, or leave it empty.")
    return None
