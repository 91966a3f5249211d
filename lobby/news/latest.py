"""What has lately happened, among the members whom the reader finds on the list of members."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import HAS_A_RESULT, Match
from games.rules.position import Ending
from ginclub.accounts.models import Player
from lobby.championships.models import Championship
from lobby.championships.overview import honours
from lobby.models import Block

NEW_FOR = timedelta(days=30)
NEW_MEMBERS, TITLES = 4, 3


def _shown(viewer: Player, path: str = "") -> Q:
    """Those who block the viewer are shown, since their going would tell."""
    listed = {"is_listed": True, "is_active": True, "is_guest": False, "banned_at": None}
    blocked = Block.objects.filter(player=viewer).values("other")
    is_listed = Q(**{path + column: value for column, value in listed.items()})
    return is_listed & ~Q(**{f"{path}pk__in": blocked})


def results(viewer: Player) -> QuerySet[Match]:
    """The latest first."""
    shown = Match.objects.filter(HAS_A_RESULT, _shown(viewer, "host__"), _shown(viewer, "guest__"))
    return shown.with_players().order_by("-ended_at", "-pk")


def score_of(match: Match) -> list[int] | None:
    """By seat: points without bonuses, or Hollywood's games. None unless it was played out."""
    if match.position.ended_by in (Ending.TIME, Ending.RESIGNATION):
        return None
    games = match.position.sheet.games
    if len(games) == 1:
        return list(games[0].points)
    return [sum(game.winner == seat for game in games) for seat in (0, 1)]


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
    latest = Player.objects.filter(_shown(viewer)).order_by("-pk")[:NEW_MEMBERS]
    return [member for member in latest if timezone.now() - member.joined_at < NEW_FOR]


def titles(viewer: Player) -> list[Championship]:
    return list(honours().filter(_shown(viewer, "champion__player__"))[:TITLES])
