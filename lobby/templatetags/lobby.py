from django import template

from games.models import ClubPlayer
from ginclub.accounts.rights import why_barred
from lobby.afterword.authority import authority_of
from lobby.invitations.labels import declined_line, length_label, terms_line
from lobby.invitations.lengths import USUAL_TURNS

# Which tab a page belongs to, by the first part of its address. Any other is Play's.
TABS = {
    "club": ("club", "members", "players", "ratings", "championships", "about", "conduct"),
    "learn": ("learn", "practice"),
    "me": (
        "me",
        "settings",
        "accounts",
        "complaints",
        "sanctions",
        "desk",
        "organiser",
        "setup",
        "status",
    ),
}

register = template.Library()
register.filter(terms_line)
register.filter(why_barred)
register.filter("authority", authority_of)

register.filter(declined_line)
register.filter(length_label)


@register.simple_tag
def club_players() -> list[ClubPlayer]:
    return list(ClubPlayer)


@register.simple_tag
def usual_targets() -> list[int]:
    return list(USUAL_TURNS)


@register.filter
def tab_of(path: str) -> str:
    first = path.split("/")[1]
    return next((tab for tab, parts in TABS.items() if first in parts), "play")
