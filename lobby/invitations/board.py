"""Which invitations each lobby lists. The page and its stamp both ask here, so they agree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from lobby.members.blocks import kept_apart
from lobby.models import Invitation, State, host_is_barred

TABLES_IN_THE_LOBBY = 10  # each of another host
DECLINED_SHOWN_FOR = timedelta(days=7)
BATCH, PLAYERS_AT_ONCE = 50, 200  # rows, and players, to a query
ENOUGH = 20  # of one host's in one list, past which the rest may go unread


class Listing(NamedTuple):
    id: str
    host: int
    opponent: int | None
    public: bool
    state: str
    created_at: datetime
    expires_at: datetime
    closed_at: datetime | None
    # The host's, read and not filtered by: a filter would walk through all of a banned host's.
    banned_at: datetime | None
    suspended_until: datetime | None
    must_confirm: bool


_LISTINGS: QuerySet[Any, Any] = Invitation.objects.values_list(
    *Listing._fields[:-3], *(f"host__{name}" for name in Listing._fields[-3:])
)
# Each of the lobby's three lists has an index.
_TABLE = Q(state=State.OPEN, public=True)
_ON_THE_HOSTS_LIST = Q(state__in=[State.OPEN, State.DECLINED])


class Board:
    """For any number of players, at a cost that no host can raise by inviting more."""

    def __init__(self, player_ids: Collection[int]) -> None:
        self._player_ids = player_ids
        sent = _ON_THE_HOSTS_LIST & Q(host__in=player_ids)
        received = Q(state=State.OPEN, opponent__in=player_ids)
        batch = list(map(Listing._make, _LISTINGS.filter(_TABLE | sent | received)[:BATCH]))
        listings = _listed(batch if len(batch) < BATCH else set(_enough_of_each_host(player_ids)))
        self._sent = _by("host", listings)
        self._received = _by("opponent", (one for one in listings if one.state == State.OPEN))
        self._tables = _by("host", (one for one in listings if one.public))

    @cached_property
    def _apart(self) -> dict[int, set[int]]:
        return kept_apart(self._player_ids)

    def sent(self, player_id: int) -> list[Listing]:
        """The newest few first, with those that were declined lately."""
        return self._sent[player_id][: -ENOUGH - 1 : -1]

    def received(self, player_id: int) -> Iterator[list[Listing]]:
        """Each host's together, the oldest first."""
        return self._seen_by(player_id, _by("host", self._received[player_id]))

    def tables(self, player_id: int) -> Iterator[list[Listing]]:
        """Each host's together, the longest waiting first."""
        return self._seen_by(player_id, self._tables)

    def _seen_by(self, player_id: int, hosts: dict[int, list[Listing]]) -> Iterator[list[Listing]]:
        for host, listings in hosts.items():
            if host != player_id and host not in self._apart[player_id]:
                yield listings


def all_sent(player_id: int) -> QuerySet[Any, str]:
    """The ids of `Board.sent`, with none left out."""
    mine = Invitation.objects.filter(host=player_id).exclude(host_is_barred())
    lately = timezone.now() - DECLINED_SHOWN_FOR
    listed = mine.open() | mine.filter(state=State.DECLINED, closed_at__gt=lately)
    return listed.order_by("-created_at", "-pk").values_list("pk", flat=True)


def _enough_of_each_host(player_ids: Collection[int]) -> Iterator[Listing]:
    tables = _LISTINGS.filter(_TABLE).order_by("host", "created_at", "pk")
    sent = _LISTINGS.filter(_ON_THE_HOSTS_LIST).order_by("host", "-state", "-created_at")
    by_name = _LISTINGS.filter(state=State.OPEN).order_by("opponent", "host", "created_at", "pk")
    yield from chain(*_skim(tables, "host").values())
    everyone = list(player_ids)
    for start in range(0, len(everyone), PLAYERS_AT_ONCE):
        players = everyone[start : start + PLAYERS_AT_ONCE]
        yield from chain(*_skim(sent, "host", players).values())
        for player_id, theirs in _skim(by_name, "opponent", players).items():
            if len(theirs) < ENOUGH:
                yield from theirs
            else:  # one host's may be hiding another's
                yield from chain(*_skim(by_name.filter(opponent=player_id), "host").values())


def _skim(
    rows: QuerySet[Any, Any], column: str, among: list[int] | None = None
) -> dict[int, list[Listing]]:
    """For each player in the column that the rows are ordered by: all of theirs, or enough."""
    found: dict[int, list[Listing]] = {}
    start = 0
    while True:
        if among is None:
            rest = rows.filter(**{f"{column}__gte": start})
        else:  # beside a list, a lower bound would not make the database skip
            rest = rows.filter(**{f"{column}__in": [one for one in among if one >= start]})
        batch = list(map(Listing._make, rest[:BATCH]))
        found |= {player: list(theirs) for player, theirs in groupby(batch, attrgetter(column))}
        if len(batch) < BATCH:
            return found
        last = getattr(batch[-1], column)  # whose rows may have been cut short
        start = last + 1 if len(found[last]) >= ENOUGH else last


def _listed(listings: Iterable[Listing]) -> list[Listing]:
    """Those that are still to be shown, the oldest first."""
    now = timezone.now()
    found = [one for one in listings if _is_shown(one, now)]
    late = [one.id for one in found if one.state == State.OPEN and one.expires_at <= now]
    if late:
        lapsed = set(Invitation.objects.lapsed().filter(pk__in=late).values_list("pk", flat=True))
        found = [one for one in found if one.id not in lapsed]
    return sorted(found, key=attrgetter("created_at", "id"))


def _is_shown(one: Listing, now: datetime) -> bool:
    if one.banned_at or one.must_confirm or (one.suspended_until and one.suspended_until > now):
        return False
    return one.closed_at is None or now - one.closed_at < DECLINED_SHOWN_FOR


def _by(column: str, listings: Iterable[Listing]) -> dict[int, list[Listing]]:
    players = defaultdict(list)
    for one in listings:
        players[getattr(one, column)].append(one)
    return players
