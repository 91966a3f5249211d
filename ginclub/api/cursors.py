"""A place in an ordered query, which holds while the rows before it come and go.

DRF's own cursors take one unchanging column, and matches are ordered by several that change.
"""

from datetime import datetime
from typing import Any

from django.db.models import F, OrderBy, Q, QuerySet

Position = list[Any]  # a row's value for each term of the ordering


class Keyset:
    def __init__(self, rows: QuerySet) -> None:
        ordering = rows.query.order_by or rows.model._meta.ordering or ()
        self._terms = {f"place_{n}": _term(one) for n, one in enumerate([*ordering, "pk"])}
        rows = rows.annotate(**{key: term.expression for key, term in self._terms.items()})
        # The two databases disagree on where nulls go.
        self.rows: QuerySet = rows.order_by(
            *(OrderBy(F(k), t.descending, nulls_last=True) for k, t in self._terms.items())
        )

    def after(self, position: Position) -> QuerySet:
        later, level = Q(pk__in=[]), Q()
        for (key, term), value in zip(self._terms.items(), position, strict=True):
            if value is not None:
                beyond = Q((f"{key}__{'lt' if term.descending else 'gt'}", value))
                later |= level & (beyond | Q((key, None)))
            level &= Q((key, value))
        return self.rows.filter(later)

    def take_position(self, row: Any) -> Position:
        """Leaves the row as the plain query would have given it."""
        columns = row if isinstance(row, dict) else vars(row)
        values = [columns.pop(key) for key in self._terms]
        return [value.isoformat() if isinstance(value, datetime) else value for value in values]


def _term(ordering: Any) -> OrderBy:
    if isinstance(ordering, str):
        return OrderBy(F(ordering.removeprefix("-")), descending=ordering.startswith("-"))
    return ordering if isinstance(ordering, OrderBy) else OrderBy(ordering)
