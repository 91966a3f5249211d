"""Why the expert's play was better than the one that was made. Each reason is true of those two."""

from enum import StrEnum
from typing import NamedTuple

from games.bots.advice import NOTABLY_SAFER
from games.bots.expert import Sequel
from games.bots.mistakes import Kind, Opponent
from games.bots.plans import Plan, plan_for, roughly
from games.bots.regular import melds_with
from games.bots.stakes import WINS
from games.coach.judging.costs import Comparison
from games.rules.cards import Card, Cards, cards_in, mask_of
from games.rules.deadwood import least_deadwood
from games.rules.entries import Action

NOTABLY_MORE_DEADWOOD = 4
OFTEN_UNDERCUT = 25  # per cent


class Fault(StrEnum):
    """Stored in reviews, so no value may change."""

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
    HIGHER_KNOCK = "higher_knock"
    RISKY_KNOCK = "risky_knock"
    RISKY_LAST_KNOCK = "risky_last_knock"
    HASTY_KNOCK = "hasty_knock"
    BROKE_A_MELD = "broke_a_meld"
    FED_THE_OPPONENT = "fed_the_opponent"
    LOST_OUTS = "lost_outs"
    KEPT_DEADWOOD = "kept_deadwood"


_FAULTS = {
    Kind.LEAVING: (
        *(Fault.LEFT_A_KNOCK, Fault.LEFT_A_MELD),
        *(Fault.LEFT_A_LOW_CARD, Fault.LEFT_A_USEFUL_CARD),
    ),
    Kind.TAKING: (Fault.TOOK_NO_MELD, Fault.TOOK_TOO_LITTLE),
    Kind.MISSING_GIN: (Fault.LEFT_GIN, Fault.MISSED_GIN, Fault.MISSED_BIG_GIN),
    Kind.KNOCKING_LATE: (Fault.MISSED_A_KNOCK, Fault.HIGHER_KNOCK),
    Kind.KNOCKING_EARLY: (Fault.HASTY_KNOCK, Fault.RISKY_KNOCK, Fault.RISKY_LAST_KNOCK),
    Kind.BREAKING: (Fault.BROKE_A_MELD,),
    Kind.FEEDING: (Fault.FED_THE_OPPONENT,),
    Kind.NARROWING: (Fault.LOST_OUTS,),
    Kind.HOARDING: (Fault.KEPT_DEADWOOD,),
}


class Finding(NamedTuple):
    """A fault, and the figure that shows it for each play: deadwood, outs or a chance."""

    fault: Fault
    played: int
    better: int
    discard: Card | None = None  # that the figure for taking the upcard assumes
    plan: Plan | None = None  # where the gain comes only by holding out for gin
    lost_outs: Cards = 0  # that would meld only after the better play

    @property
    def kind(self) -> Kind:
        return next(kind for kind, faults in _FAULTS.items() if self.fault in faults)


def find_fault(comparison: Comparison, opponent: Opponent) -> Finding | None:
    """None if the forecasts differ, but nothing that a player could count shows why."""
    view, played, better = comparison.view, comparison.played, comparison.better
    if comparison.thought.drawing:
        return _in_the_draw(comparison)
    deadwood = played.deadwood, better.deadwood
    knocked, would_knock = (play.move.action is Action.KNOCK for play in (played, better))
    if would_knock and not better.deadwood:
        return Finding(Fault.MISSED_BIG_GIN if better.is_big_gin else Fault.MISSED_GIN, *deadwood)
    # Only a card that is melded can leave more deadwood behind than all eleven had.
    after = least_deadwood(played.option.kept)
    if after > max(least_deadwood(view.held), better.deadwood):
        return Finding(Fault.BROKE_A_MELD, after, better.deadwood)
    if knocked and would_knock:
        return Finding(Fault.HIGHER_KNOCK, *deadwood) if played.deadwood > better.deadwood else None
    if would_knock:
        ours, its = (play.option.forecast[WINS] for play in (played, better))
        return Finding(Fault.MISSED_A_KNOCK, roughly(ours), roughly(its)) if its > ours else None
    if knocked:
        plan = plan_for(view, better.option, played.option, opponent)
        if better.option.sequel is Sequel.VOID:
            return Finding(Fault.RISKY_LAST_KNOCK, *plan.risk)
        is_risky = sum(plan.risk) / 2 >= OFTEN_UNDERCUT
        return Finding(Fault.RISKY_KNOCK if is_risky else Fault.HASTY_KNOCK, *deadwood, plan=plan)
    return _in_the_discard(comparison)


def _in_the_draw(comparison: Comparison) -> Finding | None:
    view, played, better = comparison.view, comparison.played, comparison.better
    took = played.move.action is Action.DRAW_UPCARD
    [discard] = cards_in(comparison.thought.eleven ^ (played if took else better).option.kept)
    melds = melds_with(view.held, view.pile[-1])
    if took:
        fault = Fault.TOOK_TOO_LITTLE if melds else Fault.TOOK_NO_MELD
    elif better.option.sequel is Sequel.KNOCK:
        fault = Fault.LEFT_A_KNOCK if better.deadwood else Fault.LEFT_GIN
    elif melds:
        fault = Fault.LEFT_A_MELD
    elif fewer_outs := _in_the_outs(comparison, Fault.LEFT_A_USEFUL_CARD):
        return fewer_outs._replace(discard=discard)
    elif better.deadwood < played.deadwood:
        fault = Fault.LEFT_A_LOW_CARD
    else:
        return None
    return Finding(fault, played.deadwood, better.deadwood, discard)


def _in_the_discard(comparison: Comparison) -> Finding | None:
    view, thought = comparison.view, comparison.thought
    played, better = comparison.played, comparison.better
    [thrown], [safer] = (cards_in(view.held ^ play.option.kept) for play in (played, better))
    danger, less_danger = thought.reading.wanted[thrown], thought.reading.wanted[safer]
    fed = Finding(Fault.FED_THE_OPPONENT, round(100 * danger), round(100 * less_danger))
    is_dangerous = danger - less_danger >= NOTABLY_SAFER
    if is_dangerous:
        if_as_safe = comparison.points_of(thought.discard(thrown, less_danger))
        if if_as_safe - played.points >= comparison.cost / 2:
            return fed

    if fewer_outs := _in_the_outs(comparison, Fault.LOST_OUTS):
        return fewer_outs
    if played.deadwood > better.deadwood:
        return Finding(Fault.KEPT_DEADWOOD, played.deadwood, better.deadwood)
    return fed if is_dangerous else None


def _in_the_outs(comparison: Comparison, fault: Fault) -> Finding | None:
    """None if the deadwood says more."""
    played, better = comparison.played, comparison.better
    outs, more = (_outs(play.option.kept, comparison.view.unseen) for play in (played, better))
    counts = outs.bit_count(), more.bit_count()
    if counts[0] >= counts[1] or played.deadwood - better.deadwood >= NOTABLY_MORE_DEADWOOD:
        return None
    return Finding(fault, *counts, lost_outs=more & ~outs)


def _outs(kept: Cards, unseen: Cards) -> Cards:
    return mask_of(card for card in cards_in(unseen) if melds_with(kept, card))
