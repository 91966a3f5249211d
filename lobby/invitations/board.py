"""Which invitations each lobby lists. The page and its stamp both ask here, so they agree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from lobby.members.blocks import kept_apart
from lobby.models import Invitation, State, host_is_barred

TABLES_IN_THE_LOBBY = 10  # each of another host
DECLINED_SHOWN_FOR = timedelta(days=7)


class Listing(NamedTuple):
    id: str
    host: int
    opponent: int | None
    public: bool
    state: str
    expires_at: datetime
    closed_at: datetime | None


_LISTED = (
    Invitation.objects.filter(state__in=[State.OPEN, State.DECLINED])
    .order_by("created_at", "pk")
    .values_list(*Listing._fields)
)


class Board:
    """For any number of players, in at most three queries."""

    def __init__(self, player_ids: Collection[int]) -> None:
        self._player_ids = player_ids
        self._sent: dict[int, list[Listing]] = defaultdict(list)
        self._received: dict[int, list[Listing]] = defaultdict(list)
        tables = []
        for one in _listings(player_ids):
            self._sent[one.host].append(one)
            if one.public:
                tables.append(one)
            elif one.opponent and one.state == State.OPEN:
                self._received[one.opponent].append(one)
        self._tables = _by_host(tables)

    @cached_property
    def _apart(self) -> dict[int, set[int]]:
        return kept_apart(self._player_ids)

    def sent(self, player_id: int) -> list[Listing]:
        """The newest first, with those that were declined lately."""
        return self._sent[player_id][::-1]

    def received(self, player_id: int) -> Iterator[list[Listing]]:
        """Each host's together, the oldest first."""
        return self._seen_by(player_id, _by_host(self._received[player_id]))

    def tables(self, player_id: int) -> Iterator[list[Listing]]:
        """Each host's together, the longest waiting first."""
        return self._seen_by(player_id, self._tables)

    def _seen_by(self, player_id: int, hosts: dict[int, list[Listing]]) -> Iterator[list[Listing]]:
        for host, listings in hosts.items():
            if host != player_id and host not in self._apart[player_id]:
                yield listings


def _listings(player_ids: Collection[int]) -> list[Listing]:
    concerning = Q(public=True) | Q(host__in=player_ids) | Q(opponent__in=player_ids)
    rows = _LISTED.filter(concerning, ~host_is_barred())
    now = timezone.now()
    found = [
        one
        for one in map(Listing._make, rows)
        if one.closed_at is None or now - one.closed_at < DECLINED_SHOWN_FOR
    ]
    if any(one.state == State.OPEN and one.expires_at <= now for one in found):
        lapsed = set(Invitation.objects.lapsed().values_list("pk", flat=True))
        return [one for one in found if one.id not in lapsed]
    return found


def _by_host(listings: Iterable[Listing]) -> dict[int, list[Listing]]:
    hosts = defaultdict(list)
    for one in listings:
        hosts[one.host].append(one)
    return hosts
