"""The lobby, an invitation and a rematch button learn when they have changed."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Count, Max, Sum

from games.live import is_seated
from games.models import Match
from ginclub.state.feed import Event, feed
from ginclub.state.places import place
from lobby.invitations.board import TABLES_IN_THE_LOBBY, Board
from lobby.models import Invitation

NO_OFFER = "none"
_OFFERS = Invitation.objects.order_by("created_at", "pk").values_list("rematch_of", "state")


@place("lobby", admits=lambda player_id, key: key == str(player_id))
def lobby_stamps(keys: Collection[str]) -> dict[str, str]:
    """By player's id, in a few queries for any number of players. It reads no past match."""
    players = [int(key) for key in keys]
    board, progress = Board(players), defaultdict(list)
    for seat in ("host", "guest"):
        rows = Match.objects.running().filter(**{f"{seat}__in": players}).values_list(seat)
        for player, *facts in rows.annotate(Max("started_at"), Sum("version"), Count("pk")):
            progress[player].append(Progress(*facts))
    return {str(player): lobby_stamp(player, progress[player], board) for player in players}


class Progress(NamedTuple):
    """Of one running match or several. A start, a move or an end changes it."""

    started_at: datetime  # the latest
    versions: int
    matches: int = 1


def lobby_stamp(player_id: int, progress: list[Progress], board: Board) -> str:
    """Of the open tables it covers only those shown, and none that a block hides."""
    latest = max((one.started_at.timestamp() for one in progress), default=0)
    matches = latest, sum(one.versions for one in progress), sum(one.matches for one in progress)
    tables = [theirs[0] for theirs in islice(board.tables(player_id), TABLES_IN_THE_LOBBY)]
    received = (theirs[:2] for theirs in board.received(player_id))  # a row, and its link to more
    listed = chain(board.sent(player_id), *received, tables)
    return f"{_checksum(matches):x}-{_checksum([(one.id, one.state) for one in listed]):x}"


def _checksum(facts: object) -> int:
    return zlib.crc32(repr(facts).encode())


def _is_host(player_id: int, invitation_id: str) -> bool:
    return Invitation.objects.filter(pk=invitation_id, host=player_id).exists()


# Only the host: to a blocked guest, the stored state would give the block away.
@place("invitation", admits=_is_host)
def invitation_stamps(invitation_ids: Collection[str]) -> dict[str, str]:
    return dict(Invitation.objects.filter(pk__in=invitation_ids).values_list("pk", "state"))


@place("rematch", admits=is_seated)
def rematch_stamps(match_ids: Collection[str]) -> dict[str, str]:
    states = defaultdict(list)
    for match_id, state in _OFFERS.filter(rematch_of__in=match_ids):
        states[match_id].append(state)
    return {one: f"{_checksum(states[one]):x}" if one in states else NO_OFFER for one in match_ids}


@feed("invitation")
def invitations(player_ids: Collection[int]) -> Iterator[Event]:
    board = Board(player_ids)
    for player_id in player_ids:
        for one in chain(*board.received(player_id)):
            yield Event(player_id, one.id, {"id": one.id})
