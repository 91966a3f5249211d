"""An invitation and its terms in a few words, for lists and notices."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.rules.variants import Rules, Variant
from games.terms import OnTimeout, Pace, Terms
from ginclub.text.times import duration
from lobby.invitations.view import InvitationView


def length_label(target: int) -> str:
    return _("One hand") if target == 1 else _("To %(target)d") % {"target": target}


def hands_label(hands: int) -> str:
    return ngettext("%d hand at once", "%d hands at once", hands) % hands


def variant_labels(rules: Rules) -> list[str]:
    labels = []
    if rules.variant is not Variant.CLASSIC:
        labels.append(_("Oklahoma") if rules.variant is Variant.OKLAHOMA else _("Hollywood"))
    if rules.double_spades:
        labels.append(_("spades double"))
    if rules.big_gin_bonus:
        labels.append(_("big gin +%(points)d") % {"points": rules.big_gin_bonus})
    if rules.streak_bonus:
        labels.append(_("streak +%(points)d") % {"points": rules.streak_bonus})
    return labels


def terms_line(terms: Terms) -> str:
    turn = _("live, %(time)s a turn") if terms.pace == Pace.LIVE else _("%(time)s a turn")
    forfeit = terms.on_timeout == OnTimeout.FORFEIT
    hands = terms.rules.hands_at_once
    parts = [
        length_label(terms.rules.target),
        hands_label(hands) if hands > 1 else "",
        pgettext("match", "rated") if terms.rated else "",
        turn % {"time": duration(terms.limit)},
        _("a miss loses the match") if forfeit else _("a miss loses the turn"),
        *variant_labels(terms.rules),
    ]
    return " · ".join(filter(None, parts))


def declined_line(invitation: InvitationView) -> str:
    """For its host."""
    if invitation.is_rematch:
        return _("%(name)s has declined the rematch") % {"name": invitation.opponent}
    return _("%(name)s has declined your invitation") % {"name": invitation.opponent}
