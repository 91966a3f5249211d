"""A backup's first JSON line, which says what the others hold: each table's rows, in order."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ginclub.db.migration_state import MigrationKey
from ginclub.operations.backups.archive import Damaged


@dataclass(frozen=True)
class Table:
    model: str
    columns: list[str]
    rows: int
    last_id: int  # the highest ever given out, which may be a deleted row's


@dataclass(frozen=True)
class Contents:
    release: str
    made_at: datetime
    migrations: set[MigrationKey]
    tables: list[Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables)


def write_contents(contents: Contents) -> dict[str, Any]:
    return {
        "release": contents.release,
        "made_at": contents.made_at.isoformat(),
        "migrations": sorted(contents.migrations),
        "tables": [vars(table) for table in contents.tables],
    }


def read_contents(line: Any) -> Contents:
    try:
        made_at = datetime.fromisoformat(line["made_at"])
        if made_at.tzinfo is None:
            raise ValueError
        return Contents(
            release=str(line["release"]),
            made_at=made_at,
            migrations={(str(app), str(name)) for app, name in line["migrations"]},
            tables=[_read_table(table) for table in line["tables"]],
        )
    except (KeyError, TypeError, ValueError):
        raise Damaged("its table of contents cannot be read") from None


def _read_table(table: Any) -> Table:
    rows, last_id = table["rows"], table["last_id"]
    if not all(isinstance(number, int) and 0 <= number < 2**63 for number in (rows, last_id)):
        raise ValueError
    return Table(str(table["model"]), [str(name) for name in table["columns"]], rows, last_id)
