"""The regular plays for the least deadwood, and knocks at once."""

from games.rules.cards import Card, Cards, value_of
from games.rules.deadwood import best_discard, deadwood_after_discards, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.view import SeatView


def melds_with(hand: Cards, card: Card) -> bool:
    """Whether the card is in a meld however the hand, with it, is best arranged."""
    return least_deadwood(hand | 1 << card) < least_deadwood(hand) + value_of(card)


def wants_upcard(view: SeatView, limit: int) -> bool:
    """Only one that lowers the deadwood, and either melds or allows a knock."""
    upcard = view.pile[-1]
    after = min(deadwood_after_discards(view.held | 1 << upcard, upcard).values())
    return after < least_deadwood(view.held) and (after <= limit or melds_with(view.held, upcard))


def draw(view: SeatView, *, take_upcard: bool) -> Move:
    if take_upcard and view.phase is not Phase.STOCK:
        return Move(Action.DRAW_UPCARD, view.seat)
    return Move(Action.PASS if view.phase is Phase.OFFER else Action.DRAW_STOCK, view.seat)


def has_big_gin(view: SeatView) -> bool:
    return view.rules.big_gin_bonus > 0 and least_deadwood(view.held) == 0


def knock_or_discard(view: SeatView, card: Card, limit: int) -> Move:
    if has_big_gin(view):
        return Move(Action.KNOCK, view.seat)
    knocks = least_deadwood(view.held ^ 1 << card) <= limit
    return Move(Action.KNOCK if knocks else Action.DISCARD, view.seat, card)


def play(view: SeatView, limit: int) -> Move:
    """Knocks as soon as its deadwood is within `limit`."""
    if view.phase is not Phase.DISCARD:
        return draw(view, take_upcard=wants_upcard(view, limit))
    return knock_or_discard(view, best_discard(view.held, view.locked), limit)
