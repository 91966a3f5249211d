from django import template

from games.models import Match
from ginclub.accounts.models import Player

register = template.Library()


@register.simple_tag
def count_turns_waiting(player: Player) -> int:
    return Match.objects.waiting_for(player).count()
