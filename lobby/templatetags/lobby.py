from django import template

from games.models import ClubPlayer
from games.statistics import Standing
from lobby.invitations.labels import terms_line
from lobby.members.roster import why_barred

register = template.Library()
register.filter(terms_line)
register.filter(why_barred)


@register.filter
def percent_in_time(standing: Standing) -> int:
    """Rounded down, so that 100 means no miss at all."""
    return 100 * standing.turns_made // (standing.turns_made + standing.turns_missed)


@register.simple_tag
def club_players() -> list[ClubPlayer]:
    return list(ClubPlayer)
