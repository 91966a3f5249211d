from django import template

from games.models import ClubPlayer
from ginclub.accounts.rights import why_barred
from lobby.afterword.authority import authority_of
from lobby.invitations.labels import declined_line, length_label, terms_line
from lobby.invitations.lengths import USUAL_TURNS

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
