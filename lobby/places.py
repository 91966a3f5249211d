"""The lobby, an invitation and a rematch button learn when they have changed."""

import zlib
from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Max, Q, Sum

from games.models import Match
from ginclub import presence
from lobby.models import Invitation, State


def lobby_stamps(keys: Collection[str]) -> dict[str, str]:
    """By player's id, in three queries. The sum of versions grows with each deal and each move."""
    players = [int(key) for key in keys]
    facts: dict[int | None, list[object]] = defaultdict(list)  # under None, what everyone sees
    for seat in ("host", "guest"):
        matches = Match.objects.filter(**{f"{seat}__in": players})
        for player, versions in matches.values_list(seat).annotate(Sum("version")):
            facts[player].append(versions)
    concerning = Q(public=True) | Q(host__in=players) | Q(opponent__in=players)
    offers = Invitation.objects.filter(concerning, state=State.OPEN)
    by = ("host", "opponent", "public")
    groups = offers.values_list(*by).annotate(Count("pk"), Max("created_at")).order_by(*by)
    for host, opponent, public, *summary in groups:
        for player in [None] if public else filter(None, (host, opponent)):
            facts[player].append(summary)
    tables = _digest(facts[None])
    return {str(player): _digest(facts[player]) + tables for player in players}


def _digest(facts: list[object]) -> str:
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def invitation_stamps(invitation_ids: Collection[str]) -> dict[str, str]:
    return dict(Invitation.objects.filter(pk__in=invitation_ids).values_list("pk", "state"))


def rematch_stamps(match_ids: Collection[str]) -> dict[str, str]:
    states = defaultdict(list)
    offers = Invitation.objects.filter(rematch_of__in=match_ids).order_by("created_at", "pk")
    for match_id, state in offers.values_list("rematch_of", "state"):
        states[match_id].append(state)
    return {match_id: _digest(states[match_id]) for match_id in match_ids}


presence.KINDS["lobby"] = presence.Kind(
    admits=lambda player_id, key: key == str(player_id), stamps=lobby_stamps
)
# Only the host: to a blocked guest, the stored state would give the block away.
presence.KINDS["invitation"] = presence.Kind(
    admits=lambda player_id, key: Invitation.objects.filter(pk=key, host=player_id).exists(),
    stamps=invitation_stamps,
)
presence.KINDS["rematch"] = presence.Kind(
    admits=lambda player_id, key: Match.objects.of(player_id).filter(pk=key).exists(),
    stamps=rematch_stamps,
)
