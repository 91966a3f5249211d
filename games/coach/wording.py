"""The coach's assessments, in the reader's language."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.coach.judging.assessments import Assessment, Grade
from games.coach.judging.reasons import Fault
from games.rules.cards import Card
from games.rules.entries import Action, Move
from games.wording.labels import card_label

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

GRADE_LABELS = {
    Grade.GOOD: pgettext_lazy("grade", "Good"),
    Grade.INACCURACY: pgettext_lazy("grade", "Inaccuracy"),
    Grade.MISTAKE: pgettext_lazy("grade", "Mistake"),
    Grade.BLUNDER: pgettext_lazy("grade", "Blunder"),
}


@dataclass(frozen=True)
class Habit:
    """A kind of mistake, named for the part of the strategy page that is about it."""

    kind: str
    label: "StrOrPromise"

    @property
    def url(self) -> str:
        return f"{reverse('strategy')}#{self.kind}"


_LEAVING = Habit("upcard", gettext_lazy("Leaving a useful upcard"))
_TAKING = Habit("plan", gettext_lazy("Taking a weak upcard"))
_MISSING_GIN = Habit("gin", gettext_lazy("Missing gin"))
_KNOCKING_LATE = Habit("knock", gettext_lazy("Missing the best knock"))
_KNOCKING_EARLY = Habit("undercut", gettext_lazy("Knocking too soon"))
_BREAKING = Habit("melds", gettext_lazy("Breaking a meld"))
_FEEDING = Habit("pile", gettext_lazy("Throwing what your opponent needs"))
_NARROWING = Habit("open-runs", gettext_lazy("Throwing a promising card"))
_HOARDING = Habit("high-cards", gettext_lazy("Keeping high cards too long"))

# `played` and `better` are the two discards, and `yours` and `its` the finding's two figures.
_FAULTS = {
    Fault.LEFT_GIN: (_MISSING_GIN, gettext_lazy("Taking %(upcard)s would have made gin.")),
    Fault.LEFT_A_KNOCK: (
        _LEAVING,
        gettext_lazy("Taking %(upcard)s would have allowed a knock with deadwood %(its)d."),
    ),
    Fault.LEFT_A_MELD: (
        _LEAVING,
        gettext_lazy(
            "%(upcard)s would have melded, and cut the deadwood from %(yours)d to %(its)d."
        ),
    ),
    Fault.LEFT_A_LOW_CARD: (
        _LEAVING,
        gettext_lazy("Taking %(upcard)s would have cut the deadwood from %(yours)d to %(its)d."),
    ),
    Fault.LEFT_A_USEFUL_CARD: (
        _LEAVING,
        gettext_lazy("%(upcard)s would not have cut the deadwood yet, but it promised more later."),
    ),
    Fault.TOOK_NO_MELD: (
        _TAKING,
        gettext_lazy("%(upcard)s added nothing to the melds, and leaving it promised more."),
    ),
    Fault.TOOK_TOO_LITTLE: (
        _TAKING,
        gettext_lazy("%(upcard)s could meld, but gained so little that leaving it promised more."),
    ),
    Fault.MISSED_BIG_GIN: (_MISSING_GIN, gettext_lazy("All eleven cards melded: it was big gin.")),
    Fault.MISSED_GIN: (
        _MISSING_GIN,
        gettext_lazy("It was gin: without %(better)s, all the cards melded."),
    ),
    Fault.MISSED_A_KNOCK: (
        _KNOCKING_LATE,
        gettext_lazy(
            "A knock with deadwood %(its)d promised more than just discarding %(played)s."
        ),
    ),
    Fault.RISKY_KNOCK: (
        _KNOCKING_EARLY,
        gettext_lazy(
            "That knock had about a %(yours)d%% chance of being undercut. "
            "Just discarding %(better)s promised more."
        ),
    ),
    Fault.HASTY_KNOCK: (
        _KNOCKING_EARLY,
        gettext_lazy(
            "That knock was likely to win, and its expected points were %(yours)d. "
            "Discarding %(better)s and playing on promised %(its)d."
        ),
    ),
    Fault.HIGHER_KNOCK: (
        _KNOCKING_LATE,
        gettext_lazy(
            "That knock had deadwood %(yours)d. "
            "With %(better)s discarded and the best melds, it would have had %(its)d."
        ),
    ),
    Fault.WEAKER_KNOCK: (
        _KNOCKING_LATE,
        gettext_lazy("A knock with %(better)s had the same deadwood, but promised more."),
    ),
    Fault.BROKE_A_MELD: (
        _BREAKING,
        gettext_lazy(
            "%(played)s came out of a meld, which left deadwood %(yours)d. "
            "Discarding %(better)s would have left %(its)d."
        ),
    ),
    Fault.FED_THE_OPPONENT: (
        _FEEDING,
        gettext_lazy(
            "%(played)s had about a %(yours)d%% chance of melding for the opponent, "
            "and %(better)s only %(its)d%%."
        ),
    ),
    Fault.LOST_OUTS: (
        _NARROWING,
        gettext_lazy(
            "Unseen cards that would meld: %(yours)d after discarding %(played)s, "
            "but %(its)d after %(better)s."
        ),
    ),
    Fault.KEPT_DEADWOOD: (
        _HOARDING,
        gettext_lazy(
            "Discarding %(played)s left deadwood %(yours)d, where %(better)s would have left "
            "%(its)d."
        ),
    ),
    Fault.WEAKER_HAND: (
        _NARROWING,
        gettext_lazy("The hand promised more with %(played)s in it than with %(better)s."),
    ),
}


def habit_of(fault: Fault) -> Habit:
    return _FAULTS[fault][0]


def word_reason(assessment: Assessment) -> str | None:
    """Why the expert's play was better than the one that was made."""
    if assessment.finding is None or assessment.better is None:
        return None
    fault, yours, its = assessment.finding
    cards = {
        "upcard": assessment.upcard,
        "played": assessment.played.card,
        "better": assessment.better.card,
    }
    labels = {name: _label(card) for name, card in cards.items()}
    return str(_FAULTS[fault][1]) % {**labels, "yours": yours, "its": its}


def word_play(move: Move, upcard: Card | None) -> str:
    if move.action is Action.KNOCK and move.card is None:
        return _("Declare big gin")
    return {
        Action.PASS: _("Pass on %(card)s"),
        Action.DRAW_STOCK: _("Leave %(card)s, and draw from the stock"),
        Action.DRAW_UPCARD: _("Take %(card)s from the pile"),
        Action.DISCARD: _("Discard %(card)s"),
        Action.KNOCK: _("Knock, and discard %(card)s"),
    }[move.action] % {"card": _label(upcard if move.card is None else move.card)}


def _label(card: Card | None) -> str:
    return "" if card is None else card_label(card)
