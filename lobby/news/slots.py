from typing import Any

from django.http import HttpRequest

from ginclub.accounts.caller import player_of
from ginclub.web.slots import part
from lobby.afterword.authority import words_this_week
from lobby.news import latest

RESULTS_SHOWN = 5


@part("club.life", "news/_results.html", order=20)
def results(request: HttpRequest) -> dict[str, Any]:
    rows = latest.result_rows(player_of(request), RESULTS_SHOWN + 1)
    return {
        "results": rows[:RESULTS_SHOWN],
        "has_more": len(rows) > RESULTS_SHOWN,
        "words_this_week": words_this_week(),
    }


@part("club.side", "news/_new_members.html", order=5)
def new_members(request: HttpRequest) -> dict[str, Any] | None:
    members = latest.new_members(player_of(request))
    return {"new_members": members} if members else None


@part("club.side", "news/_titles.html", order=90)
def titles(request: HttpRequest) -> dict[str, Any] | None:
    won = latest.titles(player_of(request))
    return {"titles": won} if won else None
