"""The coach's assessments, in the reader's language."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.bots.mistakes import Kind
from games.coach.judging.assessments import Assessment, Grade
from games.coach.judging.reasons import Fault
from games.play.hints import list_cards, word_chance, word_plan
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


@dataclass(frozen=True, eq=False)
class Habit:
    """A kind of mistake, named for the part of the strategy page that is about it."""

    kind: Kind
    label: "StrOrPromise"
    advice: "StrOrPromise"  # what to do in general, which gives no one answer away
    praise: "StrOrPromise"  # for a play that avoided it

    @property
    def url(self) -> str:
        return f"{reverse('strategy')}#{self.kind}"


_HABITS = (
    Habit(
        Kind.LEAVING,
        gettext_lazy("Leaving a useful upcard"),
        gettext_lazy("Before each draw, see what the upcard would do for your hand."),
        gettext_lazy("You saw that the upcard would help, and took it."),
    ),
    Habit(
        Kind.TAKING,
        gettext_lazy("Taking a weak upcard"),
        gettext_lazy("An upcard costs you a draw, so it should make a real difference."),
        gettext_lazy("You left a weak upcard alone."),
    ),
    Habit(
        Kind.MISSING_GIN,
        gettext_lazy("Missing gin"),
        gettext_lazy("When ten cards can meld, declare gin at once."),
        gettext_lazy("You saw gin, and did not let it go."),
    ),
    Habit(
        Kind.KNOCKING_LATE,
        gettext_lazy("Missing the best knock"),
        gettext_lazy("Unless waiting pays, knock when you can, with the least deadwood."),
        gettext_lazy("You knocked at the right time."),
    ),
    Habit(
        Kind.KNOCKING_EARLY,
        gettext_lazy("Knocking too soon"),
        gettext_lazy(
            "A knock is the usual play, but gin and an undercut each earn 25 points more."
        ),
        gettext_lazy("You could have knocked, and were right to wait."),
    ),
    Habit(
        Kind.BREAKING,
        gettext_lazy("Breaking a meld"),
        gettext_lazy("A melded card costs nothing, however high it is."),
        gettext_lazy("You kept your melds whole."),
    ),
    Habit(
        Kind.FEEDING,
        gettext_lazy("Throwing what your opponent needs"),
        gettext_lazy("Before a discard, look at what your opponent has taken and thrown."),
        gettext_lazy("You held back a card that your opponent might well need."),
    ),
    Habit(
        Kind.NARROWING,
        gettext_lazy("Throwing a promising card"),
        gettext_lazy("Keep the cards that have the most ways to meld."),
        gettext_lazy("You kept the cards with more ways to meld."),
    ),
    Habit(
        Kind.HOARDING,
        gettext_lazy("Keeping high cards too long"),
        gettext_lazy("You pay for a loose high card whenever your opponent knocks."),
        gettext_lazy("You let a high card go in time."),
    ),
)
HABITS = {habit.kind: habit for habit in _HABITS}

# `played` and `better` are the two discards, and `yours` and `its` the finding's two figures.
_REASONS = {
    Fault.LEFT_GIN: gettext_lazy(
        "Taking %(upcard)s and discarding %(discard)s would have made gin."
    ),
    Fault.LEFT_A_KNOCK: gettext_lazy(
        "Taking %(upcard)s and discarding %(discard)s would have allowed a knock with deadwood "
        "%(its)d."
    ),
    Fault.LEFT_A_MELD: gettext_lazy(
        "%(upcard)s would have melded. Your deadwood was %(yours)d; with %(upcard)s in place of "
        "%(discard)s it would be %(its)d."
    ),
    Fault.LEFT_A_LOW_CARD: gettext_lazy(
        "Taking %(upcard)s and discarding %(discard)s would have cut the deadwood from %(yours)d "
        "to %(its)d."
    ),
    Fault.LEFT_A_USEFUL_CARD: gettext_lazy(
        "Unseen cards that would meld: %(yours)d as you stood, but %(its)d with %(upcard)s in "
        "place of %(discard)s."
    ),
    Fault.TOOK_NO_MELD: gettext_lazy(
        "%(upcard)s made no meld, and cost you a draw from the stock. Your deadwood was %(its)d; "
        "with %(upcard)s in place of %(discard)s it would be %(yours)d."
    ),
    Fault.TOOK_TOO_LITTLE: gettext_lazy(
        "%(upcard)s could meld, but that was not worth a draw from the stock. Your deadwood was "
        "%(its)d; with %(upcard)s in place of %(discard)s it would be %(yours)d."
    ),
    Fault.MISSED_BIG_GIN: gettext_lazy("All eleven cards melded: it was big gin."),
    Fault.MISSED_GIN: gettext_lazy("It was gin: without %(better)s, all the cards melded."),
    Fault.MISSED_A_KNOCK: gettext_lazy(
        "A knock with %(better)s discarded wins about %(its)d%% of such hands. "
        "Playing on without %(played)s wins %(yours)d%%."
    ),
    Fault.HIGHER_KNOCK: gettext_lazy(
        "That knock had deadwood %(yours)d. "
        "With %(better)s discarded and the best melds, it would have had %(its)d."
    ),
    Fault.RISKY_KNOCK: gettext_lazy("That knock was risky."),
    Fault.HASTY_KNOCK: gettext_lazy(
        "That knock was likely to win, so it is only an inaccuracy. But waiting pays more here."
    ),
    Fault.RISKY_LAST_KNOCK: gettext_lazy(
        "That knock’s risk of an undercut was about %(span)s%%. "
        "Just discarding %(better)s would have ended the hand with no score."
    ),
    Fault.BROKE_A_MELD: gettext_lazy(
        "%(played)s came out of a meld, which left deadwood %(yours)d. "
        "Discarding %(better)s would have left %(its)d."
    ),
    Fault.FED_THE_OPPONENT: gettext_lazy(
        "The chance that %(played)s would meld for the opponent was about %(yours)d%%, "
        "and for %(better)s only %(its)d%%."
    ),
    Fault.LOST_OUTS: gettext_lazy(
        "Unseen cards that would meld: %(yours)d after discarding %(played)s, "
        "but %(its)d after %(better)s."
    ),
    Fault.KEPT_DEADWOOD: gettext_lazy(
        "Discarding %(played)s left deadwood %(yours)d, where %(better)s would have left %(its)d."
    ),
}


def word_reason(assessment: Assessment) -> str | None:
    """Why the expert would have played otherwise."""
    finding, better = assessment.finding, assessment.better
    if better is None:
        return None
    if assessment.is_close_call:
        return _("A close call: the two plays are about as good.")
    if finding is None or assessment.is_unproven:
        return _("The expert would play otherwise, but the coach cannot show that it matters.")
    cards = {
        "upcard": assessment.upcard,
        "discard": finding.discard,
        "played": assessment.played.card,
        "better": better.card,
    }
    labels = {name: _label(card) for name, card in cards.items()}
    figures = {"yours": finding.played, "its": finding.better}
    labels["span"] = word_chance((finding.played, finding.better))
    reason = str(_REASONS[finding.fault]) % (labels | figures)
    if finding.plan and better.card is not None:
        return f"{reason} {word_plan(finding.plan, better.card)}"
    if finding.lost_outs:
        lost = _("You gave up the chance of %s.") % list_cards(finding.lost_outs)
        return f"{reason} {lost}"
    return reason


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
