"""One hand, from the deal to a knock or a void."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

from games.rules.cards import NAMES, Card, Cards, cards_in, mask_of, names_in, total_value
from games.rules.entries import Action, Deal, Move, Seat
from games.rules.melds import ALL_MELDS, Melds, best_melds, unmelded
from games.rules.refusal import Refusal
from games.rules.showdown import Showdown, Spread, showdown, spread
from games.rules.variants import Rules

LAST_STOCK = 2
MOST_TURNS_WITHOUT_STOCK = 20

T = TypeVar("T")


class Phase(StrEnum):
    OFFER = "offer"  # take the first upcard, or pass
    STOCK = "stock"  # both passed, so only the stock is left
    DRAW = "draw"
    DISCARD = "discard"
    OVER = "over"


class Step(NamedTuple):
    """A play as both players saw it.

    `card` is always a face-up one: for a pass or a draw from the stock, the upcard left lying.
    """

    seat: Seat
    action: Action
    card: Card


@dataclass(frozen=True, slots=True)
class Hand:
    dealer: Seat
    first_upcard: Card
    held: tuple[Cards, Cards]
    stock: tuple[Card, ...]  # top first
    pile: tuple[Card, ...]  # top last
    turn: Seat
    phase: Phase = Phase.OFFER
    drawn: Card | None = None
    turns_without_stock: int = 0
    steps: tuple[Step, ...] = ()
    knock_card: Card | None = None
    showdown: Showdown | None = None  # after a knock, `turn` stays with the knocker
    number: int = 1  # in the order of dealing

    @property
    def locked(self) -> Card | None:
        """The card just taken from the pile, which may not go back in this turn."""
        took = self.phase is Phase.DISCARD and self.steps[-1].action is Action.DRAW_UPCARD
        return self.drawn if took else None


def with_seat(pair: tuple[T, T], seat: Seat, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


def deal_hand(deal: Deal, number: int) -> Hand:
    deck = deal.deck
    first, second = mask_of(deck[:10]), mask_of(deck[10:20])
    held = (first, second) if deal.dealer == 1 else (second, first)
    return Hand(deal.dealer, deck[20], held, deck[21:], (deck[20],), 1 - deal.dealer, number=number)


def play(hand: Hand, move: Move, rules: Rules) -> Hand:
    """The hand after a card play by the seat whose turn it is."""
    if move.action in (Action.DISCARD, Action.KNOCK):
        if hand.phase is not Phase.DISCARD:
            raise Refusal("offer_first" if hand.phase is Phase.OFFER else "draw_first")
        return _knock(hand, move, rules) if move.action is Action.KNOCK else _discard(hand, move)
    if hand.phase is Phase.DISCARD:
        raise Refusal("discard_owed")
    steps = (*hand.steps, Step(hand.turn, move.action, hand.pile[-1]))
    return _pass(hand, steps) if move.action is Action.PASS else _draw(hand, move.action, steps)


def _pass(hand: Hand, steps: tuple[Step, ...]) -> Hand:
    if hand.phase is not Phase.OFFER:
        raise Refusal("cannot_pass")
    phase = Phase.STOCK if hand.turn == hand.dealer else Phase.OFFER
    return replace(hand, turn=1 - hand.turn, phase=phase, steps=steps)


def _draw(hand: Hand, action: Action, steps: tuple[Step, ...]) -> Hand:
    stock, pile = hand.stock, hand.pile
    if action is Action.DRAW_STOCK:
        if hand.phase is Phase.OFFER:
            raise Refusal("offer_first")
        card, stock, turns_without_stock = stock[0], stock[1:], 0
    else:
        if hand.phase is Phase.STOCK:
            raise Refusal("stock_only")
        card, pile, turns_without_stock = pile[-1], pile[:-1], hand.turns_without_stock + 1
    return replace(
        hand,
        held=with_seat(hand.held, hand.turn, hand.held[hand.turn] | 1 << card),
        stock=stock,
        pile=pile,
        phase=Phase.DISCARD,
        drawn=card,
        turns_without_stock=turns_without_stock,
        steps=steps,
    )


def _without(hand: Hand, card: Card) -> Cards:
    held = hand.held[hand.turn]
    if not held >> card & 1:
        raise Refusal("card_not_held", card=NAMES[card])
    if card == hand.locked:
        raise Refusal("card_just_taken", card=NAMES[card])
    return held ^ 1 << card


def _discard(hand: Hand, move: Move) -> Hand:
    if move.card is None:
        raise Refusal("card_missing")
    void = len(hand.stock) <= LAST_STOCK or hand.turns_without_stock >= MOST_TURNS_WITHOUT_STOCK
    return replace(
        hand,
        held=with_seat(hand.held, hand.turn, _without(hand, move.card)),
        pile=(*hand.pile, move.card),
        turn=1 - hand.turn,
        phase=Phase.OVER if void else Phase.DRAW,
        drawn=None,
        steps=(*hand.steps, Step(hand.turn, Action.DISCARD, move.card)),
    )


def _knock(hand: Hand, move: Move, rules: Rules) -> Hand:
    if move.card is None and not rules.big_gin_bonus:
        raise Refusal("big_gin_off")
    kept = hand.held[hand.turn] if move.card is None else _without(hand, move.card)
    melds = best_melds(kept) if move.melds is None else _checked(move.melds, kept)
    deadwood = total_value(unmelded(kept, melds))
    if move.card is None and deadwood:
        raise Refusal("not_big_gin", deadwood=deadwood)
    limit = rules.knock_limit(hand.first_upcard)
    if deadwood > limit:
        raise Refusal("too_much_deadwood" if limit else "gin_only", deadwood=deadwood, limit=limit)
    return replace(
        hand,
        held=with_seat(hand.held, hand.turn, kept),
        phase=Phase.OVER,
        drawn=None,
        knock_card=move.card,
        showdown=showdown(kept, melds, hand.held[1 - hand.turn], rules.big_gin_bonus),
    )


def _checked(melds: Melds, kept: Cards) -> Melds:
    used = 0
    for meld in melds:
        if meld not in ALL_MELDS:
            raise Refusal("not_a_meld", cards=" ".join(names_in(meld)))
        if meld & ~kept:
            raise Refusal("meld_not_held", card=NAMES[cards_in(meld & ~kept)[0]])
        if meld & used:
            raise Refusal("card_melded_twice", card=NAMES[cards_in(meld & used)[0]])
        used |= meld
    return melds


def spreads(hand: Hand) -> tuple[Spread, Spread]:
    """Both players' cards, by seat, as they are shown once the hand is over."""
    if hand.showdown is None:
        return spread(hand.held[0]), spread(hand.held[1])
    return with_seat((hand.showdown.defender,) * 2, hand.turn, hand.showdown.knocker)
