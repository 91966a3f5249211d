"""What one seat may see. Pages, the API, notices and club players get nothing else."""

from dataclasses import dataclass

from games.rules.cards import WHOLE_DECK, Card, Cards, mask_of
from games.rules.deadwood import best_discard, deadwood_after_discards, least_deadwood
from games.rules.entries import Action, Move, Seat
from games.rules.hand import Phase, Step
from games.rules.melds import Melds, best_melds
from games.rules.position import Position
from games.rules.score import Sheet
from games.rules.variants import Rules

_DRAWS = {
    Phase.OFFER: (Action.DRAW_UPCARD, Action.PASS),
    Phase.STOCK: (Action.DRAW_STOCK,),
    Phase.DRAW: (Action.DRAW_STOCK, Action.DRAW_UPCARD),
}


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: Seat
    rules: Rules
    sheet: Sheet
    turn: Seat | None  # whom this hand waits for
    phase: Phase
    dealer: Seat
    first_upcard: Card
    held: Cards
    drawn: Card | None  # this seat's own draw, while it owes a discard
    locked: Card | None
    pile: tuple[Card, ...]
    stock: int
    turns_without_stock: int
    steps: tuple[Step, ...]
    number: int
    is_next: bool  # among several hands, only the next may be played

    @property
    def upcard(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def melds(self) -> Melds:
        return best_melds(self.held)

    @property
    def deadwood(self) -> int:
        return least_deadwood(self.held)

    @property
    def knock_limit(self) -> int:
        return self.rules.knock_limit(self.first_upcard)

    @property
    def known(self) -> Cards:
        """The cards that the opponent took from the pile and still holds."""
        known = 0
        for seat, action, card in self.steps:
            if seat != self.seat and action is Action.DRAW_UPCARD:
                known |= 1 << card
            elif action is Action.DISCARD:
                known &= ~(1 << card)
        return known

    @property
    def unseen(self) -> Cards:
        return WHOLE_DECK & ~(self.held | self.known | mask_of(self.pile))


def seat_view(position: Position, seat: Seat, number: int | None = None) -> SeatView:
    """Of the hand to be played next, or of the open hand with that number."""
    hand = position.hand if number is None else position.hand_numbered(number)
    if hand is None:
        raise ValueError("Nothing has been dealt." if number is None else "That hand is not open.")
    turn = None if position.ended_by or hand.phase is Phase.OVER else hand.turn
    on_turn = turn == seat
    return SeatView(
        seat=seat,
        rules=position.rules,
        sheet=position.sheet,
        turn=turn,
        phase=Phase.OVER if position.ended_by else hand.phase,
        dealer=hand.dealer,
        first_upcard=hand.first_upcard,
        held=hand.held[seat],
        drawn=hand.drawn if on_turn else None,
        locked=hand.locked if on_turn else None,
        pile=hand.pile,
        stock=len(hand.stock),
        turns_without_stock=hand.turns_without_stock,
        steps=hand.steps,
        number=hand.number,
        is_next=hand is position.hand and (turn is None or not position.awaits_deal),
    )


def open_views(position: Position, seat: Seat) -> list[SeatView]:
    """Of every open hand, oldest first."""
    return [seat_view(position, seat, hand.number) for hand in position.open_hands]


def legal_moves(view: SeatView) -> list[Move]:
    """Every card play open to this seat, each knock with its default melds."""
    seat = view.seat
    if view.turn != seat or not view.is_next:
        return []
    if view.phase is not Phase.DISCARD:
        return [Move(action, seat) for action in _DRAWS[view.phase]]
    after, limit = deadwood_after_discards(view.held, view.locked), view.knock_limit
    moves = [Move(Action.DISCARD, seat, card) for card in after]
    moves += [Move(Action.KNOCK, seat, card) for card in after if after[card] <= limit]
    if view.rules.big_gin_bonus and least_deadwood(view.held) == 0:
        moves.append(Move(Action.KNOCK, seat))
    return moves


def clock_move(view: SeatView) -> Move:
    """What the clock plays next for a seat that has missed its deadline."""
    if view.phase is not Phase.DISCARD:
        action = Action.PASS if view.phase is Phase.OFFER else Action.DRAW_STOCK
        return Move(action, view.seat, by_clock=True)
    card = view.drawn if view.locked is None else best_discard(view.held, view.locked)
    return Move(Action.DISCARD, view.seat, card, by_clock=True)
