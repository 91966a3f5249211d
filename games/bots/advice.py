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
NOTABLY_SAFER = 0.05


class Reason(StrEnum):
    # Before the draw. `Advice.card` is the upcard.
    UPCARD_MELDS = "upcard_melds"  # take it: it makes or extends a meld
    UPCARD_IMPROVES = "upcard_improves"  # take it: no meld yet, but better than a blind draw
    UPCARD_TOO_WEAK = "upcard_too_weak"  # pass or draw: a card from the stock promises more
    STOCK_ONLY = "stock_only"  # both passed, so there is no choice
    # A discard when no knock is open. `Advice.card` is that discard.
    LEAST_DEADWOOD = "least_deadwood"  # no other discard leaves less deadwood
    KEEPS_CHANCES = "keeps_chances"  # `Advice.rival` would leave less, but is likelier to meld
    SAFE_DISCARD = "safe_discard"  # the rival is likelier to help the opponent
    BETTER_HAND = "better_hand"  # neither is so, and yet the forecast favours keeping the rival
    # A discard although a knock is open.
    UNDERCUT_RISK = "undercut_risk"  # a knock now would too often be undercut
    PLAY_FOR_MORE = "play_for_more"  # a knock would likely win, but waiting promises more
    VOID_IS_SAFER = "void_is_safer"  # it voids the hand, and a knock would lose more than it wins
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
    rival: Card | None = None  # the discard that leaves the least deadwood


def advise(view: SeatView) -> Advice:
    """The same view always gets the same advice. It must be this seat's turn."""
    if view.phase is not Phase.DISCARD:
        move, reason = _draw(view)
        return Advice(move, reason, view.upcard, least_deadwood(view.held))
    if has_big_gin(view):
        return Advice(Move(Action.KNOCK, view.seat), Reason.BIG_GIN, None, 0)
    thought = Deliberation(view, NETWORKS)
    best = thought.options[0]
    rival = best_discard(view.held, view.locked)
    reason = _why_knock(thought) if best.sequel is Sequel.KNOCK else _why_discard(thought, rival)
    return Advice(best.move, reason, best.move.card, least_deadwood(best.kept), rival)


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


def _why_discard(thought: Deliberation, rival: Card) -> Reason:
    best, held = thought.options[0], thought.view.held
    for option in thought.options:
        if option.sequel is Sequel.KNOCK:
            if best.sequel is Sequel.VOID:
                return Reason.VOID_IS_SAFER
            risky = option.forecast[LOSES] >= OFTEN_UNDERCUT
            return Reason.UNDERCUT_RISK if risky else Reason.PLAY_FOR_MORE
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
