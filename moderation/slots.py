from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.web.slots import part
from moderation.cases.judges import is_judge
from moderation.cases.queue import waiting_count
from moderation.sanctions import to_remind_of


@part("lobby.top", "moderation/_standing.html", order=10)
def standing(request: HttpRequest) -> dict[str, Any] | None:
    player = player_of(request)
    values = {
        "sanctions": to_remind_of(player),
        "waiting": is_judge(player) and waiting_count(player),
    }
    return values if any(values.values()) else None


@part("match.foot", "moderation/_report.html")
def report(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"match": match}
