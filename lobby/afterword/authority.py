"""Authority. It is never stored, only summed over the kudos that stand, so it cannot drift."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from ginclub.accounts.models import Player
from lobby.afterword.models import STANDING, Kudos

TO_RECEIVER = 2
TO_GIVER = 1
WEEK = timedelta(days=7)
_BY_PAIR = Kudos.objects.order_by().values_list("giver", "receiver").annotate(Count("pk"))


def authorities(player_ids: Collection[int]) -> Counter[int]:
    """In one query."""
    totals: Counter[int] = Counter(dict.fromkeys(player_ids, 0))
    theirs = Q(STANDING, giver__in=player_ids) | Q(STANDING, receiver__in=player_ids)
    for giver, receiver, count in _BY_PAIR.filter(theirs):
        for player_id, points in ((giver, TO_GIVER), (receiver, TO_RECEIVER)):
            if player_id in totals:
                totals[player_id] += count * points
    return totals


def authority_of(player: Player) -> int:
    return authorities([player.pk])[player.pk]


def partners_of(player: Player) -> int:
    """From how many partners the player's Authority came."""
    return Kudos.objects.standing().involving(player).values("pair").order_by().distinct().count()


def words_this_week() -> int:
    """The club's mood."""
    return Kudos.objects.filter(at__gt=timezone.now() - WEEK, revoked=False).count()
