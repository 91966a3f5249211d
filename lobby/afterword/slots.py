from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.web.slots import part
from lobby.afterword.exchange import afterword_of


@part("match.summary", "afterword/_exchange.html", order=10)
def afterword(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    shown = afterword_of(match, request)
    return {"afterword": shown} if shown else None
