"""What each row of a list would become. Nothing is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from lobby.organiser.newcomers.columns import Row

_AT_ONCE = 400
# Saved in a Western code page, José reads as Josй.
_MISREAD = re.compile("[A-Za-z]{2}[Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]{2}")


class Status(models.TextChoices):
    NEW = "new"
    EXISTS = "exists"
    REFUSED = "refused"


@dataclass(frozen=True)
class Verdict:
    row: int
    name: str
    email: str | None
    status: Status
    error: str | None = None


def check_rows(rows: Sequence[Row]) -> list[Verdict]:
    rows = [Row(row.number, names.tidy(row.name), addresses.canonical(row.email)) for row in rows]
    taken = _Taken(rows)
    return [taken.judge(row) for row in rows]


class _Taken:
    """The names and addresses that members have, and that earlier rows have claimed."""

    def __init__(self, rows: list[Row]) -> None:
        self.members: dict[str, str] = {}  # a name's key, and its address
        self.holders: dict[str, str] = {}  # an address, and its member's name
        self.named_in: dict[str, int] = {}
        self.given_in: dict[str, int] = {}
        for start in range(0, len(rows), _AT_ONCE):
            some = rows[start : start + _AT_ONCE]
            alike = models.Q(name_key__in=[names.key_of(row.name) for row in some])
            alike |= models.Q(email__in=[row.email for row in some if row.email])
            found = Player.objects.members().filter(alike).values_list("name_key", "name", "email")
            for key, name, email in found:
                self.members[key], self.holders[email] = email, name

    def judge(self, row: Row) -> Verdict:
        key = names.key_of(row.name)
        if self.members.get(key) == row.email:
            return Verdict(row.number, row.name, row.email or None, Status.EXISTS)
        if error := _fault_in(row) or self._clash(key, row.email):
            return Verdict(row.number, row.name, row.email or None, Status.REFUSED, error)
        self.named_in[key] = self.given_in[row.email] = row.number
        return Verdict(row.number, row.name, row.email or None, Status.NEW)

    def _clash(self, key: str, email: str) -> str | None:
        if key in self.members:
            return _("Another member has this name. Add a surname or an initial.")
        if email and key in self.named_in and self.named_in[key] == self.given_in.get(email):
            return _("This repeats row %d. Leave it as it is.") % self.named_in[key]
        if key in self.named_in:
            message = _("The same name is in row %d. Add a surname or an initial.")
            return message % self.named_in[key]
        if email and email in self.holders:
            return _("The member %s already has this address.") % self.holders[email]
        if email and email in self.given_in:
            message = _("The same address is in row %d. Give another, or none.")
            return message % self.given_in[email]
        return None


def _fault_in(row: Row) -> str | None:
    if not row.name:
        return _("This row has no name.")
    try:
        names.validate_name(row.name)
        names.check_not_reserved(row.name)
    except ValidationError as error:
        return error.messages[0]
    if _MISREAD.search(row.name):
        return _("This name mixes two alphabets. Type it again, or save the list as .xlsx.")
    try:
        if row.email:
            addresses.validate_address(row.email)
    except ValidationError:
        if "@" in row.email and not row.email.rpartition("@")[0].isascii():
            return _("The club can write only to an address with Latin letters before the @.")
        return _("This is not a mail address. Mend it, or leave it empty.")
    return None
