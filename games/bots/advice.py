"""The expert's play with its reason, for hints and replays."""

from dataclasses import dataclass
from enum import StrEnum

from games.bots.expert import Deliberation, Sequel, is_worth_a_look
from games.bots.outs import loose_in
from games.bots.regular import draw, has_big_gin
from games.bots.stakes import LOSES
from games.bots.weights import NETWORKS
from games.rules.cards import Card, cards_in
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView

OFTEN_UNDERCUT = 0.25


class Reason(StrEnum):
    # Before the draw. `Advice.card` is the upcard.
    UPCARD_MELDS = "upcard_melds"  # take it: it makes or extends a meld
    UPCARD_IMPROVES = "upcard_improves"  # take it: no meld yet, but better than a blind draw
    UPCARD_TOO_WEAK = "upcard_too_weak"  # pass or draw: a card from the stock promises more
    STOCK_ONLY = "stock_only"  # both passed, so there is no choice
    # A discard when no knock is open. `Advice.card` is that discard.
    LEAST_DEADWOOD = "least_deadwood"  # no other discard leaves less deadwood
    KEEPS_CHANCES = "keeps_chances"  # another leaves less now, but the kept cards promise more
    SAFE_DISCARD = "safe_discard"  # another leaves less, but is likelier to help the opponent
    # A discard although a knock is open.
    UNDERCUT_RISK = "undercut_risk"  # a knock now would too often be undercut
    PLAY_FOR_MORE = "play_for_more"  # a knock would likely win, but waiting promises more
    # A knock. `Advice.card` is the knocking discard, and None for big gin.
    KNOCK_NOW = "knock_now"  # knocking promises more than waiting
    LAST_CHANCE = "last_chance"  # an ordinary discard would leave the hand void
    GIN = "gin"  # all ten cards meld
    BIG_GIN = "big_gin"  # all eleven cards meld


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    card: Card | None
    deadwood: int  # of the cards kept after a discard or a knock; before a draw, of those held


def advise(view: SeatView) -> Advice:
    """The same view always gets the same advice. It must be this seat's turn."""
    if view.phase is not Phase.DISCARD:
        move, reason = _draw(view)
        return Advice(move, reason, view.upcard, least_deadwood(view.held))
    if has_big_gin(view):
        return Advice(Move(Action.KNOCK, view.seat), Reason.BIG_GIN, None, 0)
    thought = Deliberation(view, NETWORKS)
    best = thought.options[0]
    explain = _why_knock if best.sequel is Sequel.KNOCK else _why_discard
    return Advice(best.move, explain(thought), best.move.card, least_deadwood(best.kept))


def _draw(view: SeatView) -> tuple[Move, Reason]:
    if is_worth_a_look(view):
        best = Deliberation(view, NETWORKS).options[0]
        if best.move.action is Action.DRAW_UPCARD:
            stays_loose = loose_in(best.kept) >> view.pile[-1] & 1
            return best.move, Reason.UPCARD_IMPROVES if stays_loose else Reason.UPCARD_MELDS
    reason = Reason.STOCK_ONLY if view.phase is Phase.STOCK else Reason.UPCARD_TOO_WEAK
    return draw(view, take_upcard=False), reason


def _why_knock(thought: Deliberation) -> Reason:
    knock, *others = thought.options
    if least_deadwood(knock.kept) == 0:
        return Reason.GIN
    return Reason.LAST_CHANCE if others[0].sequel is Sequel.VOID else Reason.KNOCK_NOW


def _why_discard(thought: Deliberation) -> Reason:
    best, view = thought.options[0], thought.view
    for option in thought.options:
        if option.sequel is Sequel.KNOCK:
            risky = best.sequel is Sequel.VOID or option.forecast[LOSES] >= OFTEN_UNDERCUT
            return Reason.UNDERCUT_RISK if risky else Reason.PLAY_FOR_MORE
    plain = best_discard(view.held, view.locked)
    if least_deadwood(best.kept) == least_deadwood(view.held ^ 1 << plain):
        return Reason.LEAST_DEADWOOD
    # Safety is the reason only if the plain discard would have been chosen, were it as safe.
    [chosen], wanted = cards_in(view.held ^ best.kept), thought.reading.wanted
    if wanted[plain] > wanted[chosen] and thought.discard(plain, wanted[chosen]).worth > best.worth:
        return Reason.SAFE_DISCARD
    return Reason.KEEPS_CHANCES
