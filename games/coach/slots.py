from typing import Any

from django.http import HttpRequest

from games.coach.pages.pictures import accuracy_dots
from games.coach.practice import daily_set
from games.coach.progress import progress_of
from games.models import Match
from ginclub.accounts.models import Player
from ginclub.web.slots import part


@part("match.showdown", "coach/_review_link.html")
def review_link(request: HttpRequest, match: Match, hand: int) -> dict[str, Any] | None:
    return None if match.is_sealed else {"match_id": match.pk, "hand": hand}


@part("learn.body", "coach/_today.html", order=20)
def todays_practice(request: HttpRequest) -> dict[str, Any] | None:
    if not isinstance(request.user, Player):
        return None
    mistakes = daily_set(request.user)
    return {"total": len(mistakes), "solved": sum(one.is_solved_today for one in mistakes)}


@part("learn.body", "coach/_progress.html", order=30)
def own_progress(request: HttpRequest) -> dict[str, Any] | None:
    return progress(request, request.user) if isinstance(request.user, Player) else None


@part("profile.body", "coach/_progress.html", order=70)
def progress(request: HttpRequest, player: Player) -> dict[str, Any] | None:
    if request.user != player or not (found := progress_of(player)).matches:
        return None
    return {"progress": found, "dots": accuracy_dots(found.matches)}
