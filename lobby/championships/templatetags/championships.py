from django import template
from django.utils.translation import pgettext

from lobby.championships.rules.outcomes import Ground

register = template.Library()


@register.filter
def halves(points: float) -> str:
    """As cross-tables write them: 0, ½, 1, 1½."""
    whole, half = divmod(points, 1)
    return f"{whole:.0f}½".removeprefix("0") if half else f"{whole:.0f}"


@register.filter
def ground_label(ground: str) -> str:
    labels: dict[str, str] = {
        "": pgettext("championship match", "being played"),
        Ground.SCORE: pgettext("championship match", "played out"),
        Ground.RESIGNATION: pgettext("championship match", "by resignation"),
        Ground.TIME: pgettext("championship match", "on time"),
        Ground.NO_PLAY: pgettext("championship match", "by a no-show"),
        Ground.DATE: pgettext("championship match", "as it stood at the date"),
        Ground.STALLING: pgettext("championship match", "halved: the leader took far more time"),
    }
    return labels[ground]
