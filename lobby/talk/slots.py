from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.web.slots import part
from lobby.talk.conversations import conversation_at, stamp_if_read


@part("match.talk", "talk/_drawer.html")
def drawer(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    """Most visits never open it, so it comes with the table only if there is something to read."""
    player = player_of(request)
    if match.club_player:
        return None
    if stamp := stamp_if_read(match, player):
        return {"talk": None, "match_id": match.pk, "stamp": stamp}
    return {"talk": conversation_at(match, request)}


@part("match.summary", "talk/_transcript.html", order=20)
def transcript(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    talk = None if match.club_player else conversation_at(match, request)
    return {"talk": talk} if talk and talk.was_used else None
