"""The lobby's lists. Ids are listed first, and only the rows to be shown are then read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Match, Status
from ginclub.accounts.models import Player
from lobby.afterword.authority import authorities
from lobby.invitations.board import ENOUGH, Board, Listing, all_sent
from lobby.invitations.lists import invitations_to, open_tables
from lobby.live import Progress, lobby_stamp
from lobby.pages.match_rows import match_rows, read_matches
from lobby.pages.offer_rows import offer_rows, read_offers

# By the name in its address: each list's title, and the kind of its rows.
SECTIONS = {
    "my-turn": (_("Your turn"), "match"),
    "waiting": (_("Their turn"), "match"),
    "invited": (_("You are invited"), "offer"),
    "sent": (_("Your invitations"), "sent"),
    "tables": (_("Open tables"), "offer"),
    "past": (_("Past matches"), "match"),
}

_RUNNING: Any = Match.objects.nearest_deadline_first().values_list(
    "id", "host_id", "turn", "club_player", "started_at", "version", named=True
)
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
        return list(_RUNNING.of(self.player.pk))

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
            sent = self._board.sent(me)
            return [one.id for one in sent] if len(sent) < ENOUGH else all_sent(me)
        if self._host:
            offers = open_tables(self.player) if name == "tables" else invitations_to(self.player)
            return offers.filter(host=self._host).values_list("pk", flat=True)
        return [theirs[0].id for theirs in self._by_host[name]]

    def sections(self, wanted: Mapping[str, Sequence[str]]) -> dict[str, Section]:
        """These lists, each with the rows of these ids."""
        matches = read_matches(self.player, _ids_in(wanted, ("match",)))
        offers = read_offers(_ids_in(wanted, ("offer", "sent")))
        seated = {one for match in matches for one in (match.host_id, match.guest_id) if one}
        others = (seated | {offer.host_id for offer in offers}) - {self.player.pk}
        points = authorities(others) if others else Counter()
        rows: dict[str, Any] = {
            **match_rows(self.player, matches, points),
            **offer_rows(self.player, offers, points, self._with_more() if offers else ()),
        }
        return {
            name: Section(
                name,
                title=str(SECTIONS[name][0]),
                template=f"lobby/_{SECTIONS[name][1]}_rows.html",
                rows=[rows[one] for one in ids if one in rows],  # unless its host has just left
            )
            for name, ids in wanted.items()
        }

    def _with_more(self) -> set[str]:
        """The invitations that stand for others of the same host too."""
        hosts = () if self._host else chain(*self._by_host.values())
        return {first.id for first, *others in hosts if others}


def _ids_in(wanted: Mapping[str, Sequence[str]], kinds: tuple[str, ...]) -> list[str]:
    return [one for name, ids in wanted.items() if SECTIONS[name][1] in kinds for one in ids]
