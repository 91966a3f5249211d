"""The lobby's lists. Ids are listed first, and only the rows to be shown are then read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Match, Status
from ginclub.accounts.models import Player
from lobby.invitations.board import Board, Listing
from lobby.live import Progress, lobby_stamp
from lobby.pages.match_rows import match_rows
from lobby.pages.offer_rows import OfferRow, offer_rows

# By the name in its address: each list's title, and the kind of its rows.
SECTIONS = {
    "my-turn": (_("Your turn"), "match"),
    "waiting": (_("Their turn"), "match"),
    "invited": (_("You are invited"), "offer"),
    "sent": (_("Your invitations"), "sent"),
    "tables": (_("Open tables"), "offer"),
    "past": (_("Past matches"), "match"),
}

# Built once, since that takes the ORM longer than the database takes to answer it.
_ENDED: Any = (
    Match.objects.filter(status__in=[Status.FINISHED, Status.ABORTED])
    .order_by("-ended_at", "pk")
    .values_list("pk", flat=True)
)


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    template: str
    rows: list[Any]


class Lists:
    """One player's. A host stands in each once, unless `host` asks for all of theirs."""

    def __init__(self, player: Player, host: Player | None = None) -> None:
        self.player, self._host = player, host

    @cached_property
    def _running(self) -> list[Any]:
        running = Match.objects.nearest_deadline_first().of(self.player.pk)
        columns = ("id", "host_id", "turn", "club_player", "started_at", "version")
        return list(running.values_list(*columns, named=True))

    @cached_property
    def _board(self) -> Board:
        return Board([self.player.pk])

    @cached_property
    def _by_host(self) -> dict[str, list[list[Listing]]]:
        board, me = self._board, self.player.pk
        return {"invited": list(board.received(me)), "tables": list(board.tables(me))}

    @property
    def stamp(self) -> str:
        progress = [Progress(match.started_at, match.version) for match in self._running]
        return lobby_stamp(self.player.pk, progress, self._board)

    @property
    def has_played_a_person(self) -> bool:
        if any(not match.club_player for match in self._running):
            return True
        return Match.objects.of(self.player).filter(club_player="").exists()

    @property
    def invitees(self) -> set[int]:
        return {one.opponent for one in self._board.sent(self.player.pk) if one.opponent}

    def ids(self, name: str) -> "list[str] | QuerySet[Any, str]":
        me = self.player.pk
        if name == "past":
            ended: QuerySet[Any, str] = _ENDED.of(me)
            return ended
        if name in ("my-turn", "waiting"):
            mine = name == "my-turn"
            return [m.id for m in self._running if ((m.host_id == me) == (m.turn == 0)) == mine]
        if name == "sent":
            return [one.id for one in self._board.sent(me)]
        hosts = self._by_host[name]
        if self._host:
            return [one.id for theirs in hosts for one in theirs if one.host == self._host.pk]
        return [theirs[0].id for theirs in hosts]

    def sections(self, wanted: Mapping[str, Sequence[str]]) -> dict[str, Section]:
        """These lists, each with the rows of these ids."""
        matches = _ids_in(wanted, (name for name in wanted if SECTIONS[name][1] == "match"))
        offers = _ids_in(wanted, (name for name in wanted if SECTIONS[name][1] != "match"))
        rows: dict[str, Any] = {**match_rows(self.player, matches), **self._offer_rows(offers)}
        return {
            name: Section(
                name,
                title=str(SECTIONS[name][0]),
                template=f"lobby/_{SECTIONS[name][1]}_rows.html",
                rows=[rows[one] for one in ids if one in rows],  # unless its host has just left
            )
            for name, ids in wanted.items()
        }

    def _offer_rows(self, ids: list[str]) -> dict[str, OfferRow]:
        rows = offer_rows(self.player.pk, ids)
        if rows and not self._host:
            for first, *others in chain(*self._by_host.values()):
                if others and first.id in rows:
                    rows[first.id] = replace(rows[first.id], host_has_more=True)
        return rows


def _ids_in(wanted: Mapping[str, Sequence[str]], names: Iterable[str]) -> list[str]:
    return [one for name in names for one in wanted[name]]
