from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from ginclub.accounts.models import Player
from ginclub.text.times import duration
from moderation.judges import judges_between
from moderation.models import Complaint
from moderation.sanctions import effect_of

register = template.Library()
register.filter("effect", effect_of)


@register.filter
def has_a_judge(complaint: Complaint) -> bool:
    return bool(judges_between(complaint.party_ids))


@register.filter
def name(player: Player | None) -> str:
    """For a place of its own. Inside a sentence, a language may need another form."""
    return player.name if player else _("A former member")


@register.filter
def exactly(length: timedelta | float) -> str:
    """To the minute, since promptness is measured by it: "2 hours 30 minutes"."""
    seconds = length.total_seconds() if isinstance(length, timedelta) else length
    hours, minutes = divmod(round(seconds / 60), 60)
    if not 1 <= hours < 48:
        return duration(seconds)
    in_hours = ngettext("%d hour", "%d hours", hours) % hours
    if not minutes:
        return in_hours
    in_minutes = ngettext("%d minute", "%d minutes", minutes) % minutes
    return pgettext("a length", "%(hours)s %(minutes)s") % {
        "hours": in_hours,
        "minutes": in_minutes,
    }


@register.filter
def distance(moment: datetime) -> str:
    """How far a moment is from now, either way."""
    return duration(abs(moment - timezone.now()))
