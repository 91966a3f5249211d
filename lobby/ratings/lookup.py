"""Reading ratings."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Match, Status
from games.rules.variants import Rules
from ginclub.accounts.models import Player
from lobby.ratings.models import Rating, RatingChange
from lobby.ratings.skill import SURE, Skill

SHORTEST_TARGET = 100  # a shorter match is mostly luck
ACTIVE_FOR = timedelta(days=90)


def may_be_rated(rules: Rules) -> bool:
    return rules.target >= SHORTEST_TARGET


def rating_of(player: Player) -> Rating:
    """Unsaved, before their first rated match."""
    return Rating.objects.filter(player=player).first() or Rating()


def ratings_of(player_ids: Collection[int]) -> dict[int, int]:
    """Their whole values, in one query."""
    means = dict(Rating.objects.filter(player__in=player_ids).values_list("player", "mean"))
    return {pk: (Skill(means[pk]) if pk in means else Skill()).value for pk in player_ids}


def history_of(player: Player) -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(rating__player=player)


def changes_in(match: Match) -> list[RatingChange]:
    """By seat, or none."""
    if not (match.rated and match.status == Status.FINISHED):
        return []
    return list(RatingChange.objects.filter(match=match).order_by("seat"))


def club_table() -> QuerySet[Rating]:
    """Settled, active players, best first."""
    settled = Rating.objects.filter(uncertainty__lte=SURE)
    active = settled.filter(changed_at__gt=timezone.now() - ACTIVE_FOR)
    listed = active.filter(player__is_listed=True, player__banned_at=None, player__is_program=False)
    return listed.select_related("player").order_by("-mean", "pk")
