"""An invitation and its terms in a few words, for lists and notices."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.rules.variants import Rules, Variant
from games.terms import OnTimeout, Pace, Terms
from ginclub.text.times import duration
from lobby.invitations.lengths import USUAL_TURNS, usual_days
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


def _clock_labels(terms: Terms) -> list[str]:
    turn = _("live, %(time)s a turn") if terms.pace == Pace.LIVE else _("%(time)s a turn")
    forfeit = terms.on_timeout == OnTimeout.FORFEIT
    return [
        turn % {"time": duration(terms.limit)},
        _("a miss loses the match") if forfeit else _("a miss loses the turn"),
    ]


def terms_line(terms: Terms) -> str:
    hands = terms.rules.hands_at_once
    parts = [
        length_label(terms.rules.target),
        hands_label(hands) if hands > 1 else "",
        pgettext("match", "rated") if terms.rated else "",
        *_clock_labels(terms),
        *variant_labels(terms.rules),
    ]
    return " · ".join(filter(None, parts))


def terms_sentence(terms: Terms, *, says_if_rated: bool = True) -> str:
    target, hands = terms.rules.target, terms.rules.hands_at_once
    kind = _("A rated match") if terms.rated else _("A friendly match")
    match = {"match": kind if says_if_rated else _("A match"), "target": target}
    parts = [
        (_("%(match)s of one hand") if target == 1 else _("%(match)s to %(target)d")) % match,
        hands_label(hands) if hands > 1 else "",
        *variant_labels(terms.rules),
        *_clock_labels(terms),
    ]
    return ", ".join(filter(None, parts)) + "."


def length_line(terms: Terms) -> str:
    """How long the match should take, which is also the reason for several hands."""
    hands, turns = terms.rules.hands_at_once, USUAL_TURNS.get(terms.rules.target, {})
    if hands == 1 and turns:
        return ngettext("It takes about %d turn.", "It takes about %d turns.", turns[1]) % turns[1]
    if hands in turns and terms.rules.variant is Variant.CLASSIC:
        days = usual_days(turns[hands])
        return ngettext(
            "Several hands at once make it shorter: about %(days)d day of play, not %(slow)d.",
            "Several hands at once make it shorter: about %(days)d days of play, not %(slow)d.",
            days,
        ) % {"days": days, "slow": usual_days(turns[1])}
    return _("Several hands at once make it much shorter.") if hands > 1 else ""


def declined_line(invitation: InvitationView) -> str:
    """For its host."""
    if invitation.is_rematch:
        return _("%(name)s has declined the rematch") % {"name": invitation.opponent}
    return _("%(name)s has declined your invitation") % {"name": invitation.opponent}
