from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.state.uptime import Span
from ginclub.web.slots import part
from lobby.championships.actions.entering import is_in
from lobby.championships.actions.results import is_stalling_in
from lobby.championships.models import UNFINISHED, Championship, ChampionshipStatus
from lobby.championships.overview import titles_of
from lobby.championships.shapes import TitleSerializer
from lobby.members.profile_keys import profile_key

_UNFINISHED = Championship.objects.filter(status__in=UNFINISHED).only("name", "edition", "status")
_OPEN = _UNFINISHED.filter(status=ChampionshipStatus.OPEN)


@profile_key("titles", TitleSerializer(many=True))
def titles(player: Player, viewer: Player) -> QuerySet[Championship]:
    return titles_of(player)


@part("profile.body", "championships/_titles.html", order=10)
def profile(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    won = list(titles_of(player))
    return {"titles": won} if won else None


@part("play.more", "championships/_lobby.html", order=30)
def open_for_entries(request: HttpRequest) -> dict[str, Any] | None:
    """One that is under way comes to Play as its matches."""
    return None if player_of(request).is_guest else {"championships": _OPEN[:1]}


@part("club.side", "lobby/_championships.html", order=20)
def unfinished(request: HttpRequest) -> dict[str, Any]:
    return {"championships": _UNFINISHED[:5]}


@part("match.foot", "championships/_match.html", order=4)
def its_championship(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    if not match.in_championship:
        return None
    championship = Championship.objects.filter(stages__groups__pairings__match=match).first()
    if championship is None:
        return None
    counts = match.is_running and match.strict_clock
    plays_on = match.is_running and not counts
    is_stalling = counts and is_stalling_in(match, match.seat_of(player_of(request)))
    return {
        "championship": championship,
        "counts": counts,
        "plays_on": plays_on,
        "is_stalling": is_stalling,
    }


@part("away.costs", "championships/_away.html")
def cost_of_an_absence(request: HttpRequest, absence: Span) -> dict[str, Any] | None:
    player = player_of(request)
    entered = Championship.objects.filter(status__in=UNFINISHED, entrants__player=player)
    at_stake = [one for one in entered.exclude(starts_at__gte=absence.end) if is_in(one, player)]
    return {"championships": at_stake} if at_stake else None
