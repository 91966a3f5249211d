"""What has lately happened, among the members whom the reader finds on the list of members."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import HAS_A_RESULT, Match
from games.rules.position import Ending
from ginclub.accounts.models import Player
from lobby.championships.models import Championship
from lobby.championships.overview import honours
from lobby.championships.rules import outcomes
from lobby.members.directory import is_listed_for

NEW_FOR = timedelta(days=30)
NEW_MEMBERS, TITLES = 4, 3


def results(viewer: Player) -> QuerySet[Match]:
    """The latest first."""
    both = is_listed_for(viewer, "host__") & is_listed_for(viewer, "guest__")
    shown = Match.objects.filter(HAS_A_RESULT, both)
    return shown.with_players().order_by("-ended_at", "-pk")


def score_of(match: Match) -> list[int] | None:
    """By seat: points without bonuses, or Hollywood's games. None unless it was played out."""
    position = match.position
    return list(outcomes.score_of(position)) if position.ended_by is Ending.SCORE else None


def result_rows(viewer: Player, most: int) -> list[dict[str, Any]]:
    """For a page, which puts the winner first."""
    return [
        {
            "winner": match.guest if match.winner else match.host,
            "loser": match.host if match.winner else match.guest,
            "score": sorted(score_of(match) or [], reverse=True),
            "ended_at": match.ended_at,
        }
        for match in results(viewer)[:most]
    ]


def new_members(viewer: Player) -> list[Player]:
    """The date is checked here, or a club with none would read all its members to find that out."""
    latest = Player.objects.filter(is_listed_for(viewer)).order_by("-pk")[:NEW_MEMBERS]
    return [member for member in latest if timezone.now() - member.joined_at < NEW_FOR]


def titles(viewer: Player) -> list[Championship]:
    return list(honours().filter(is_listed_for(viewer, "champion__player__"))[:TITLES])
