"""The expert's play with its reason, for hints and replays."""

from dataclasses import dataclass
from enum import StrEnum

from games.bots.expert import Deliberation, Option, Sequel, is_worth_a_look
from games.bots.mistakes import NOTABLE, Kind, Opponent, real_gap
from games.bots.outs import loose_in
from games.bots.plans import Plan, plan_for
from games.bots.regular import draw, has_big_gin
from games.bots.stakes import expected_points
from games.bots.weights import NETWORKS
from games.rules.cards import Card, cards_in
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView

NOTABLY_SAFER = 0.05


class Reason(StrEnum):
    # Before the draw. `Advice.card` is the upcard.
    UPCARD_MELDS = "upcard_melds"  # take it: it makes or extends a meld
    UPCARD_LOWERS = "upcard_lowers"  # take it: in place of `Advice.rival`, it cuts the deadwood
    UPCARD_IMPROVES = "upcard_improves"  # take it: neither is so, and yet the forecast favours it
    UPCARD_TOO_WEAK = "upcard_too_weak"  # pass or draw
    STOCK_ONLY = "stock_only"  # both passed, so there is no choice
    # A discard when no knock is open. `Advice.card` is that discard.
    LEAST_DEADWOOD = "least_deadwood"  # no other discard leaves less deadwood
    KEEPS_CHANCES = "keeps_chances"  # `Advice.rival` would leave less, but is likelier to meld
    SAFE_DISCARD = "safe_discard"  # the rival is likelier to help the opponent
    BETTER_HAND = "better_hand"  # neither is so, and yet the forecast favours keeping the rival
    # A discard although a knock is open.
    HOLD_OUT = "hold_out"  # for gin, by `Advice.plan`. The coach would mark a knock
    CLOSE_CALL = "close_call"  # the expert waits, but the coach would not mark a knock
    VOID_IS_SAFER = "void_is_safer"  # it voids the hand, and a knock would lose more than it wins
    # A knock. `Advice.card` is the knocking discard, and None for big gin.
    KNOCK_NOW = "knock_now"  # waiting does not pay
    LAST_CHANCE = "last_chance"  # an ordinary discard would leave the hand void
    GIN = "gin"  # all ten cards meld
    BIG_GIN = "big_gin"  # all eleven cards meld


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    card: Card | None
    deadwood: int  # of the cards that the expert would keep
    rival: Card | None = None  # the discard that leaves the least deadwood, or that follows a take
    plan: Plan | None = None


def advise(view: SeatView, opponent: Opponent = Opponent.PERSON) -> Advice:
    """The move depends on the view alone. It must be this seat's turn."""
    if view.phase is not Phase.DISCARD:
        return _draw(view)
    if has_big_gin(view):
        return Advice(Move(Action.KNOCK, view.seat), Reason.BIG_GIN, None, 0)
    thought = Deliberation(view, NETWORKS)
    best, rival, plan = thought.options[0], best_discard(view.held, view.locked), None
    knock = next((option for option in thought.options if option.sequel is Sequel.KNOCK), None)
    if knock is best:
        reason = _why_knock(thought)
    elif knock:
        reason = _why_wait(view, best, knock, opponent)
        plan = plan_for(view, best, knock, opponent) if reason is Reason.HOLD_OUT else None
    else:
        reason = _why_discard(thought, rival)
    return Advice(best.move, reason, best.move.card, least_deadwood(best.kept), rival, plan)


def _draw(view: SeatView) -> Advice:
    upcard, deadwood = view.pile[-1], least_deadwood(view.held)
    if is_worth_a_look(view):
        best = Deliberation(view, NETWORKS).options[0]
        if best.move.action is Action.DRAW_UPCARD:
            [discard], after = cards_in(view.held & ~best.kept), least_deadwood(best.kept)
            reason = Reason.UPCARD_MELDS
            if loose_in(best.kept) >> upcard & 1:
                reason = Reason.UPCARD_LOWERS if after < deadwood else Reason.UPCARD_IMPROVES
            return Advice(best.move, reason, upcard, after, discard)
    reason = Reason.STOCK_ONLY if view.phase is Phase.STOCK else Reason.UPCARD_TOO_WEAK
    return Advice(draw(view, take_upcard=False), reason, upcard, deadwood)


def _why_knock(thought: Deliberation) -> Reason:
    knock, *others = thought.options
    if least_deadwood(knock.kept) == 0:
        return Reason.GIN
    return Reason.LAST_CHANCE if others[0].sequel is Sequel.VOID else Reason.KNOCK_NOW


def _why_wait(view: SeatView, best: Option, knock: Option, opponent: Opponent) -> Reason:
    gap = expected_points(best.forecast) - expected_points(knock.forecast)
    gap *= view.rules.multiplier(view.first_upcard)
    if round(real_gap(gap, Kind.KNOCKING_EARLY, view, opponent) or 0, 1) < NOTABLE:
        return Reason.CLOSE_CALL
    return Reason.VOID_IS_SAFER if best.sequel is Sequel.VOID else Reason.HOLD_OUT


def _why_discard(thought: Deliberation, rival: Card) -> Reason:
    best, held = thought.options[0], thought.view.held
    if least_deadwood(best.kept) == least_deadwood(held ^ 1 << rival):
        return Reason.LEAST_DEADWOOD
    [chosen], wanted = cards_in(held ^ best.kept), thought.reading.wanted
    safer = wanted[rival] - wanted[chosen] >= NOTABLY_SAFER
    # Safety comes first if the rival would have been thrown, were it as safe.
    if safer and thought.discard(rival, wanted[chosen]).worth > best.worth:
        return Reason.SAFE_DISCARD
    chances = thought.outlook.chances
    if chances(rival, best.kept) > chances(chosen, held ^ 1 << rival):
        return Reason.KEEPS_CHANCES
    return Reason.SAFE_DISCARD if safer else Reason.BETTER_HAND
