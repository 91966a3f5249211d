from datetime import datetime
from typing import Any

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.text.times import duration
from moderation.cases.filing import why_closed
from moderation.models import Complaint
from moderation.sanctions import effect_of

register = template.Library()
register.filter("effect", effect_of)


@register.filter
def name(player: Player | None) -> str:
    return player.name if player else _("A former member")


@register.filter
def distance(moment: datetime) -> str:
    """How far a moment is from now, either way."""
    return duration(abs(moment - timezone.now()))


@register.simple_tag
def reporting(match: Match, player: Player) -> dict[str, Any] | None:
    if match.club_player:
        return None
    return {
        "latest": Complaint.objects.filed_by(player).filter(match=match).first(),
        "may_file": why_closed(match, player) is None,
    }
