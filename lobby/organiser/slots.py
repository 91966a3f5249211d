from typing import Any

from django.http import HttpRequest

from ginclub.accounts.caller import player_of
from ginclub.web.slots import part
from lobby.organiser import announcements, helping


@part("lobby.top", "organiser/_help_given.html", order=20)
def help_given(request: HttpRequest) -> dict[str, Any] | None:
    tickets = helping.recent_help(player_of(request))
    # The template gets no secret.
    given = [
        {
            "admin": ticket.made_by and ticket.made_by.name,
            "address": ticket.address,
            "made_at": ticket.made_at,
            "used_at": ticket.used_at,
        }
        for ticket in tickets
    ]
    return {"help_given": given} if given else None


@part("lobby.top", "organiser/_announcement.html", order=30)
def announcement(request: HttpRequest) -> dict[str, Any] | None:
    pinned = None if player_of(request).is_guest else announcements.pinned()
    return {"announcement": pinned} if pinned else None
