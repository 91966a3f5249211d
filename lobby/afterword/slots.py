from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.web.slots import part


@part("match.summary", "afterword/_exchange.html", order=10)
def afterword(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"match": match}
