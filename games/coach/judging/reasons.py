"""Why the expert's play was better than the one that was made. Each reason is true of those two."""

from enum import StrEnum
from typing import NamedTuple

from games.bots.advice import NOTABLY_SAFER, OFTEN_UNDERCUT
from games.bots.expert import Sequel
from games.bots.regular import melds_with
from games.bots.stakes import LOSES
from games.coach.judging.costs import Comparison, Play
from games.rules.cards import Cards, cards_in
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action

NOTABLY_MORE_DEADWOOD = 4


class Fault(StrEnum):
    """Stored in reviews and given by the API, so no value may change."""

    LEFT_GIN = "left_gin"
    LEFT_A_KNOCK = "left_a_knock"
    LEFT_A_MELD = "left_a_meld"
    LEFT_A_LOW_CARD = "left_a_low_card"
    LEFT_A_USEFUL_CARD = "left_a_useful_card"
    TOOK_NO_MELD = "took_no_meld"
    TOOK_TOO_LITTLE = "took_too_little"
    MISSED_BIG_GIN = "missed_big_gin"
    MISSED_GIN = "missed_gin"
    MISSED_A_KNOCK = "missed_a_knock"
    RISKY_KNOCK = "risky_knock"
    HASTY_KNOCK = "hasty_knock"
    HIGHER_KNOCK = "higher_knock"
    WEAKER_KNOCK = "weaker_knock"
    BROKE_A_MELD = "broke_a_meld"
    FED_THE_OPPONENT = "fed_the_opponent"
    LOST_OUTS = "lost_outs"
    KEPT_DEADWOOD = "kept_deadwood"
    WEAKER_HAND = "weaker_hand"


class Finding(NamedTuple):
    """A fault, and the figure that shows it for each play: deadwood, outs, points or a chance."""

    fault: Fault
    played: int
    better: int


def find_fault(comparison: Comparison) -> Finding:
    played, better = comparison.played, comparison.better
    if comparison.thought.drawing:
        return Finding(_in_the_draw(comparison), played.deadwood, better.deadwood)
    if better.move.action is Action.KNOCK:
        return Finding(_against_a_knock(played, better), played.deadwood, better.deadwood)
    if played.move.action is Action.KNOCK:
        undercut = played.option.forecast[LOSES]
        if undercut >= OFTEN_UNDERCUT:
            return Finding(Fault.RISKY_KNOCK, _percent(undercut), 0)
        return Finding(Fault.HASTY_KNOCK, round(played.points), round(better.points))
    return _in_the_discard(comparison)


def _in_the_draw(comparison: Comparison) -> Fault:
    view, played, better = comparison.view, comparison.played, comparison.better
    melds = melds_with(view.held, view.pile[-1])
    if played.move.action is Action.DRAW_UPCARD:
        return Fault.TOOK_TOO_LITTLE if melds else Fault.TOOK_NO_MELD
    if better.option.sequel is Sequel.KNOCK:
        return Fault.LEFT_A_KNOCK if better.deadwood else Fault.LEFT_GIN
    if better.deadwood >= played.deadwood:
        return Fault.LEFT_A_USEFUL_CARD
    return Fault.LEFT_A_MELD if melds else Fault.LEFT_A_LOW_CARD


def _against_a_knock(played: Play, better: Play) -> Fault:
    if better.is_big_gin:
        return Fault.MISSED_BIG_GIN
    knocked = played.move.action is Action.KNOCK
    if knocked and played.deadwood <= better.deadwood:
        return Fault.WEAKER_KNOCK
    if not better.deadwood:
        return Fault.MISSED_GIN
    return Fault.HIGHER_KNOCK if knocked else Fault.MISSED_A_KNOCK


def _in_the_discard(comparison: Comparison) -> Finding:
    view, thought = comparison.view, comparison.thought
    played, better = comparison.played, comparison.better
    deadwood = played.deadwood, better.deadwood
    # Only a card that is melded can leave more deadwood behind than all eleven had.
    if played.deadwood > max(least_deadwood(view.held), better.deadwood):
        return Finding(Fault.BROKE_A_MELD, *deadwood)

    [thrown], [safer] = (cards_in(view.held ^ play.option.kept) for play in (played, better))
    danger, less_danger = thought.reading.wanted[thrown], thought.reading.wanted[safer]
    fed = Finding(Fault.FED_THE_OPPONENT, _percent(danger), _percent(less_danger))
    is_dangerous = danger - less_danger >= NOTABLY_SAFER
    if is_dangerous:
        if_as_safe = comparison.points_of(thought.discard(thrown, less_danger))
        if if_as_safe - played.points >= comparison.cost / 2:
            return fed

    outs, more_outs = (_outs(play.option.kept, view.unseen) for play in (played, better))
    extra = played.deadwood - better.deadwood
    if more_outs > outs and extra < NOTABLY_MORE_DEADWOOD:
        return Finding(Fault.LOST_OUTS, outs, more_outs)
    if extra > 0:
        return Finding(Fault.KEPT_DEADWOOD, *deadwood)
    return fed if is_dangerous else Finding(Fault.WEAKER_HAND, *deadwood)


def _outs(kept: Cards, unseen: Cards) -> int:
    return sum(melds_with(kept, card) for card in cards_in(unseen))


def _percent(chance: float) -> int:
    return round(100 * chance)
