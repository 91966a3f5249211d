from typing import Any

from django.http import HttpRequest

from games.models import Match
from games.rules.fair_deal import commitment
from ginclub.web.slots import part


@part("match.sheet", "review/_links.html")
def links(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    return None if match.is_sealed else {"match_id": match.pk}


@part("match.room", "review/_to_keep.html")
@part("match.foot", "review/_seated.html")
def commitment_when_seated(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    if match.is_running and match.seated_by_club:
        return {"match_id": match.pk, "commitment": commitment(match.secret)}
    return None
