from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from games.daily.attempts import deal_for
from games.daily.chart import result_context
from games.daily.deals import todays_deal
from games.daily.models import Attempt
from games.daily.results import result_of
from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.membership.guests import guests_are_welcome
from ginclub.accounts.rights import may_play
from ginclub.text.numbers import signed
from ginclub.web.slots import part

_TRIES = Attempt.objects.values_list("points", "match__turn")


@part("lobby.side", "daily/_offer.html", order=10)
def offer(request: HttpRequest) -> dict[str, Any] | None:
    player = player_of(request)
    if not may_play(player):
        return None
    tried = _TRIES.filter(
        match__closes_at__gt=timezone.now(), player=player.pk, on_the_day=not player.is_guest
    )
    points, turn = next(iter(tried), (None, None))
    return {
        "is_over": bool(tried) and turn is None,
        "is_running": turn is not None,
        "points": points and signed(points),
    }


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
