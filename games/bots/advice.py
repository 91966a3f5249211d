"""The expert's play with its reason, for hints and replays."""

from dataclasses import dataclass
from enum import StrEnum

from games.bots import regular
from games.rules.deadwood import best_discard, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView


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
    card: int | None
    deadwood: int  # of the cards kept after a discard or a knock; before a draw, of those held


def advise(view: SeatView) -> Advice:
    """The same view always gets the same advice. It must be this seat's turn."""
    move = regular.play(view)
    if view.phase is not Phase.DISCARD:
        reason = Reason.UPCARD_TOO_WEAK
        if view.phase is Phase.STOCK:
            reason = Reason.STOCK_ONLY
        elif move.action is Action.DRAW_UPCARD:
            reason = Reason.UPCARD_MELDS
        return Advice(move, reason, view.upcard, least_deadwood(view.held))
    if move.card is None:
        return Advice(move, Reason.BIG_GIN, None, 0)
    deadwood = least_deadwood(view.held ^ 1 << best_discard(view.held, view.locked))
    if move.action is Action.DISCARD:
        return Advice(move, Reason.LEAST_DEADWOOD, move.card, deadwood)
    return Advice(move, Reason.KNOCK_NOW if deadwood else Reason.GIN, move.card, deadwood)
