from typing import Any

from django.http import HttpRequest

from games.daily.attempts import deal_for
from games.daily.chart import result_context
from games.daily.deals import todays_deal
from games.daily.models import Attempt
from games.daily.results import result_of
from games.daily.week import week_of
from games.models import Match
from ginclub.accounts.membership.guests import guests_are_welcome
from ginclub.accounts.models import Player
from ginclub.web.slots import part


@part("front.body", "daily/_invitation.html", order=10)
def invitation(request: HttpRequest) -> dict[str, Any]:
    return {"commitment": guests_are_welcome() and deal_for(None, todays_deal()).commitment}


@part("match.summary", "daily/_summary.html", order=5)
def summary(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    if match.closes_at is None:
        return None
    attempt = Attempt.objects.filter(match=match).select_related("deal").first()
    if attempt is None:
        return None
    result = result_of(attempt)
    return {
        "date": attempt.deal.date,
        "streak": attempt.streak,
        "result": result and result_context(result),
        "opens_at": match.sealed_until if match.is_sealed else None,
    }


@part("learn.body", "daily/_week.html", order=10)
def week(request: HttpRequest) -> dict[str, Any] | None:
    player = request.user
    return {"week": week_of(player)} if isinstance(player, Player) and not player.is_guest else None
