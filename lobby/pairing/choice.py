"""Who plays whom. A pure function, which the simulated year runs too."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from lobby.ratings.skill import RATING_BAND

LATELY = timedelta(days=60)  # for which a meeting is remembered


@dataclass(frozen=True, kw_only=True)
class Seeker:
    id: int
    wants: int
    since: datetime
    rating: int
    is_newcomer: bool = False
    partners: tuple[int, ...] = ()  # one for each running match
    blocked: frozenset[int] = frozenset()  # in either direction
    met: Mapping[int, datetime] = field(default_factory=dict)  # lately: when their last match ended

    @property
    def has_room(self) -> bool:
        return len(self.partners) < self.wants

    @property
    def place_in_line(self) -> tuple[int, bool, datetime, int]:
        """Whoever has the fewest matches, a newcomer before a regular, and the longest waiting."""
        return len(self.partners), not self.is_newcomer, self.since, self.id

    def may_meet(self, other: "Seeker") -> bool:
        return other.id != self.id and other.id not in (*self.partners, *self.blocked)


def choose_pairs(seekers: Iterable[Seeker]) -> Iterator[tuple[int, int]]:
    """The first in line gets the partner who suits them best, until no two with room may meet."""
    line = list(seekers)
    while line := sorted((one for one in line if one.has_room), key=lambda one: one.place_in_line):
        first = line.pop(0)
        if free := [other for other in line if first.may_meet(other)]:
            partner = min(free, key=lambda other: _distance(first, other))
            yield first.id, partner.id
            line.remove(partner)
            line += [_playing(first, partner), _playing(partner, first)]


def _distance(one: Seeker, other: Seeker) -> tuple[float, int]:
    """Not met lately, or else longest ago, and then near in rating. A tie goes by the line."""
    met = one.met.get(other.id)
    return met.timestamp() if met else 0, abs(one.rating - other.rating) // RATING_BAND


def _playing(one: Seeker, partner: Seeker) -> Seeker:
    return replace(one, partners=(*one.partners, partner.id))
