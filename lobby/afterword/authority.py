"""Authority. It is never stored, only summed over the kudos that stand, so it cannot drift."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from ginclub.accounts.models import Player
from lobby.afterword.models import STANDING, Kudos
from lobby.members.directory import Member

TO_RECEIVER = 2
TO_GIVER = 1
WEEK = timedelta(days=7)
_BY_PAIR = Kudos.objects.order_by().values_list("giver", "receiver").annotate(Count("pk"))


def authorities(players: Iterable[Player | Member]) -> Counter[int]:
    """By id, in one query. A program has none, even from before it was marked."""
    people, totals = {one.id for one in players if not one.is_program}, Counter[int]()
    theirs = Q(STANDING, giver__in=people) | Q(STANDING, receiver__in=people)
    for giver, receiver, count in _BY_PAIR.filter(theirs) if people else ():
        totals[giver] += count * TO_GIVER
        totals[receiver] += count * TO_RECEIVER
    return Counter({pk: totals[pk] for pk in people})


def authority_of(player: Player) -> int:
    return authorities([player])[player.pk]


def partners_of(player: Player) -> int:
    """From how many partners the player's Authority came."""
    if player.is_program:
        return 0
    theirs = Kudos.objects.filter(STANDING, Q(giver=player) | Q(receiver=player))
    return theirs.values("pair").order_by().distinct().count()


def words_this_week() -> int:
    """The club's mood."""
    return Kudos.objects.filter(at__gt=timezone.now() - WEEK, revoked=False).count()
