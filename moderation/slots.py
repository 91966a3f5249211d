from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.web.slots import part


@part("match.foot", "moderation/_report.html")
def report(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"match": match}
