"""Authority. It is never stored, only summed over the kudos that stand, so it cannot drift."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from ginclub.accounts.models import Player
from lobby.afterword.models import Kudos

TO_RECEIVER = 2
TO_GIVER = 1
WEEK = timedelta(days=7)


def authorities(player_ids: Collection[int]) -> Counter[int]:
    """In one query."""

    def share(role: str, points: int) -> QuerySet:
        theirs = Kudos.objects.standing().filter(**{f"{role}__in": player_ids}).order_by()
        return theirs.values_list(role).annotate(points=Count("pk") * points)

    totals: Counter[int] = Counter()
    for player_id, points in share("receiver", TO_RECEIVER).union(
        share("giver", TO_GIVER), all=True
    ):
        totals[player_id] += points
    return totals


def attach_authority(players: Iterable[Player | None]) -> None:
    """Spares `authority_of`, and so lobby/_player.html, a query for each of these players."""
    present = [player for player in players if player]
    totals = authorities({player.pk for player in present})
    for player in present:
        vars(player)["authority"] = totals[player.pk]


def authority_of(player: Player) -> int:
    attached: int | None = getattr(player, "authority", None)
    return authorities([player.pk])[player.pk] if attached is None else attached


def partners_of(player: Player) -> int:
    """From how many partners the player's Authority came."""
    return Kudos.objects.standing().involving(player).values("pair").order_by().distinct().count()


def words_this_week() -> int:
    """The club's mood."""
    return Kudos.objects.filter(at__gt=timezone.now() - WEEK, revoked=False).count()
