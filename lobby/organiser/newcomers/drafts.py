"""A list between its upload and its last member: kept for a day, and only for whoever gave it."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.cache import cache

from ginclub.accounts.models import Player
from lobby.organiser.newcomers.checking import Row
from lobby.organiser.newcomers.reading import Reading

KEPT = 86400


@dataclass
class Draft:
    admin_id: int
    source: bytes | str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    choices: dict[str, Any] = field(default_factory=dict)  # for `Reading`
    version: int = 0  # of the choices
    mends: dict[int, dict[str, Any]] = field(default_factory=dict)  # by row, the latest last
    language: str = ""
    # Once it is confirmed:
    left: list[Row] = field(default_factory=list)  # to be added
    added: int = 0
    refused: list[str] = field(default_factory=list)  # by name
    needs_slips: bool = False

    def save(self) -> None:
        cache.set(_key(self.admin_id, self.id), vars(self), KEPT)

    def delete(self) -> None:
        cache.delete(_key(self.admin_id, self.id))

    def read(self) -> Reading:
        return Reading(self.source, **self.choices)

    def mend(self, number: int, **changes: Any) -> None:
        self.mends[number] = self.mends.pop(number, {}) | changes

    def rows(self, reading: Reading) -> list[Row]:
        """The mended come last, so that none takes a name or an address from another row."""
        rows = {row.number: row for row in reading.rows()}
        for number, changes in self.mends.items():
            if row := rows.pop(number, None):
                rows[number] = replace(row, listed_as=row.name, **changes)
        return list(rows.values())


def find_draft(admin: Player, id_: str) -> Draft | None:
    kept = id_.isascii() and id_.isalnum() and cache.get(_key(admin.pk, id_[:16]))
    return Draft(**kept) if kept else None


def _key(admin_id: int, id_: str) -> str:
    return f"list:{admin_id}:{id_}"
