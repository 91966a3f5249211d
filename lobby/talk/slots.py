from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.web.slots import part


@part("match.talk", "talk/_table.html")
@part("match.summary", "talk/_transcript.html", order=20)
def talk(request: HttpRequest, match: Match) -> dict[str, Any]:
    return {"match": match}
