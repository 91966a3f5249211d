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
_BY_GIVER = Kudos.objects.order_by().values_list("giver").annotate(Count("pk"))
_BY_PAIR = (
    Kudos.objects.order_by()
    .values_list("giver", "giver__is_program", "receiver", "receiver__is_program")
    .annotate(Count("pk"))
)


def authorities(player_ids: Collection[int]) -> Counter[int]:
    """In one query. A program has none, even from before it was marked."""
    totals: Counter[int] = Counter(dict.fromkeys(player_ids, 0))
    theirs = Q(STANDING, giver__in=player_ids) | Q(STANDING, receiver__in=player_ids)
    for giver, from_program, receiver, to_program, count in _BY_PAIR.filter(theirs):
        if giver in totals and not from_program:
            totals[giver] += count * TO_GIVER
        if receiver in totals and not to_program:
            totals[receiver] += count * TO_RECEIVER
    return totals


def authority_of(player: Player) -> int:
    """With no join, since every table asks."""
    if player.is_program:
        return 0
    theirs = Q(STANDING, giver=player.pk) | Q(STANDING, receiver=player.pk)
    counts = _BY_GIVER.filter(theirs)
    return sum(count * (TO_GIVER if giver == player.pk else TO_RECEIVER) for giver, count in counts)


def partners_of(player: Player) -> int:
    """From how many partners the player's Authority came."""
    if player.is_program:
        return 0
    return Kudos.objects.standing().involving(player).values("pair").order_by().distinct().count()


def words_this_week() -> int:
    """The club's mood."""
    return Kudos.objects.filter(at__gt=timezone.now() - WEEK, revoked=False).count()
