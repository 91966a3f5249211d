"""Terms in a few words, for lists and notices."""

from django.utils.translation import gettext as _

from games.play.moves import limit_for
from games.rules.variants import Variant
from games.terms import OnTimeout, Pace, Terms
from ginclub.text.times import duration


def length_label(target: int) -> str:
    return _("One hand") if target == 1 else _("To %(target)d") % {"target": target}


def variant_labels(terms: Terms) -> list[str]:
    rules = terms.rules
    labels = [
        (rules.variant is Variant.OKLAHOMA, _("Oklahoma")),
        (rules.variant is Variant.HOLLYWOOD, _("Hollywood")),
        (rules.double_spades, _("spades double")),
        (rules.big_gin_bonus, _("big gin +%(points)d") % {"points": rules.big_gin_bonus}),
        (rules.streak_bonus, _("streak +%(points)d") % {"points": rules.streak_bonus}),
    ]
    return [label for applies, label in labels if applies]


def terms_line(terms: Terms) -> str:
    turn = _("live, %(time)s a turn") if terms.pace == Pace.LIVE else _("%(time)s a turn")
    forfeit = terms.on_timeout == OnTimeout.FORFEIT
    parts = [
        length_label(terms.rules.target),
        turn % {"time": duration(limit_for(terms.pace))},
        _("a miss loses the match") if forfeit else _("a miss loses the turn"),
        *variant_labels(terms),
    ]
    return " · ".join(parts)
