"""A player's lists. Ids are listed first, and only the rows to be shown are then read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import chain
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match, Status
from games.pages.hand_layout import lay_out
from games.rules.cards import Card
from games.terms import Pace
from ginclub.accounts.models import Player
from lobby.invitations.board import ENOUGH, TABLES_IN_THE_LOBBY, Board, Listing, all_sent
from lobby.invitations.lists import invitations_to, open_tables
from lobby.live import Progress, lobby_stamp
from lobby.models import State
from lobby.pages.match_rows import match_rows, read_matches
from lobby.pages.offer_rows import offer_rows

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
    *("id", "host_id", "guest_id", "club_player", "turn", "pace", "started_at", "version"),
    named=True,
)
_ENDED: Any = (
    Match.objects.filter(status__in=[Status.FINISHED, Status.ABORTED])
    .order_by("-ended_at", "pk")
    .values_list("pk", flat=True)
)
_PEOPLE_FIRST = _ENDED.order_by("club_player", "-ended_at", "pk").values_list(
    "id", "club_player", "ended_at", named=True
)
JUST_ENDED, LATELY, RESULTS_SHOWN = timedelta(days=2), timedelta(days=30), 2


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    template: str
    rows: list[Any]


@dataclass(frozen=True)
class Folded:
    """A list as one line."""

    name: str
    title: str
    count: str = ""
    declined: bool = False


@dataclass(frozen=True)
class FirstTurn:
    path: str
    cards: list[Card]  # the player's own


class Lists:
    """One player's. A host stands in each once, unless `host` asks for all of theirs."""

    def __init__(self, player: Player, host: Player | None = None) -> None:
        self.player, self._host = player, host
        self._read: dict[str, Match] = {}

    @cached_property
    def _running(self) -> list[Any]:
        return list(_RUNNING.of(self.player.pk))

    @cached_property
    def _ended_lately(self) -> list[Any]:
        lately = _PEOPLE_FIRST.filter(ended_at__gt=timezone.now() - LATELY)
        return list(lately.of(self.player.pk)[:RESULTS_SHOWN])

    @cached_property
    def has_past_matches(self) -> bool:
        return bool(self._ended_lately or _ENDED.of(self.player.pk).exists())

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
    def has_a_partner(self) -> bool:
        """Or has asked for one, or is asked."""
        if any(not match.club_player for match in self._running):
            return True
        asked = any(one.state == State.OPEN for one in self._board.sent(self.player.pk))
        return asked or bool(self._by_host["invited"])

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

    def just_ended(self) -> list[str]:
        """A person may end a match while the player is away, which a club player never does."""
        since = timezone.now() - JUST_ENDED
        return [m.id for m in self._ended_lately if m.ended_at > since and not m.club_player]

    def first_turn(self) -> FirstTurn | None:
        """People come before a club player, who answers at once and so would always be next."""
        mine = set(self.ids("my-turn"))
        waiting = (match for match in self._running if match.id in mine)
        first = min(waiting, key=lambda one: bool(one.club_player) and one.pace != Pace.LIVE).id
        found = [self._read[first]] if first in self._read else read_matches(self.player, [first])
        for match in found:
            if match.is_running:
                rows = lay_out(match.view(match.seat_of(self.player)), "melds")
                cards = [slot.card for row in rows for slot in row]
                return FirstTurn(match.get_absolute_url(), cards)
        return None  # it has ended this moment

    def folded(self) -> list[Folded]:
        """The lists that ask nothing of the player, unless they are empty."""
        me, counts, sent = self.player.pk, {"waiting": str(len(self.ids("waiting")))}, []
        if not self.player.is_guest:
            sent = self._board.sent(me)
            counts["tables"] = _up_to(TABLES_IN_THE_LOBBY, len(self._by_host["tables"]))
            counts["sent"] = _up_to(ENOUGH, len(sent))
        if self.has_past_matches:
            counts["past"] = ""
        declined = any(one.state == State.DECLINED for one in sent)
        return [
            Folded(name, str(SECTIONS[name][0]), count, declined and name == "sent")
            for name, count in counts.items()
            if count != "0"
        ]

    def sections(self, wanted: Mapping[str, Sequence[str]]) -> dict[str, Section]:
        """These lists, each with the rows of these ids."""
        matches = read_matches(self.player, _ids_in(wanted, ("match",)))
        self._read |= {match.pk: match for match in matches}
        rows: dict[str, Any] = match_rows(self.player, matches)
        if offers := _ids_in(wanted, ("offer", "sent")):
            rows |= offer_rows(self.player, offers, self._with_more())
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


def _up_to(most: int, count: int) -> str:
    """Past `most` the stamp does not follow a list, so its count would go stale."""
    return f"{most - 1}+" if count >= most else str(count)
