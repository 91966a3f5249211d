from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.web.slots import part


@part("match.sheet", "review/_links.html")
def links(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    return None if match.is_sealed else {"match_id": match.pk}
