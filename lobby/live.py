"""The lobby, an invitation and a rematch button learn when they have changed."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import Count, Max, Q, Sum

from games.live import is_seated
from games.models import Match
from ginclub.state.places import place
from lobby.members.blocks import kept_apart
from lobby.members.roster import host_is_barred
from lobby.models import Invitation, State


@place("lobby", admits=lambda player_id, key: key == str(player_id))
def lobby_stamps(keys: Collection[str]) -> dict[str, str]:
    """By player's id, in four queries for any number of players."""
    players = [int(key) for key in keys]
    matches, offers = _matches(players), _offers(players)
    return {str(player): f"{matches[player]:x}-{offers[player]:x}" for player in players}


def _matches(players: list[int]) -> Counter[int]:
    """A checksum that a start, a move or an end changes. It reads no past match."""
    sums: Counter[int] = Counter()
    for seat in ("host", "guest"):
        rows = Match.objects.running().filter(**{f"{seat}__in": players}).values_list(seat)
        for player, *facts in rows.annotate(Max("started_at"), Sum("version"), Count("pk")):
            sums[player] += _checksum(facts)
    return sums


def _offers(players: list[int]) -> Counter[int]:
    """A checksum of the invitations that each sees. One that a block hides must not show in it."""
    concerning = Q(public=True) | Q(host__in=players) | Q(opponent__in=players)
    offers = Invitation.objects.filter(concerning, state=State.OPEN).exclude(host_is_barred())
    apart = kept_apart(players)
    sums: Counter[int] = Counter()
    tables: Counter[int] = Counter()  # by host
    for offer_id, host, opponent, public in offers.values_list("pk", "host", "opponent", "public"):
        (tables if public else sums)[host] += _checksum(offer_id)
        if opponent and host not in apart[opponent]:
            sums[opponent] += _checksum(offer_id)
    all_tables = tables.total()
    for player in players:
        sums[player] += all_tables - sum(tables[host] for host in apart[player])
    return sums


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
    offers = Invitation.objects.filter(rematch_of__in=match_ids).order_by("created_at", "pk")
    for match_id, state in offers.values_list("rematch_of", "state"):
        states[match_id].append(state)
    return {match_id: f"{_checksum(states[match_id]):x}" for match_id in match_ids}
