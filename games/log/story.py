"""The story of a hand: what one seat can read the opponent by."""

from dataclasses import dataclass
from typing import NamedTuple

from games.log.history import CARD_PLAYS, Event
from games.rules.cards import Card
from games.rules.entries import Action, Seat


class Thrown(NamedTuple):
    card: Card
    seat: Seat | None  # None for the card that the deal turned up


@dataclass(frozen=True)
class Story:
    number: int
    plays: list[Event]
    pile: list[Thrown]  # top last
    let_go: list[Card]  # the upcards that the opponent, and not the clock, chose to leave


def story_of(hand_events: list[Event], seat: Seat) -> Story:
    pile: list[Thrown] = []
    for event in hand_events:
        if event.action is Action.DRAW_UPCARD:
            pile.pop()
        elif event.action in (Action.DEAL, Action.DISCARD) and event.card is not None:
            pile.append(Thrown(event.card, None if event.action is Action.DEAL else event.seat))
    plays = [event for event in hand_events if event.action in CARD_PLAYS]
    # After two passes the stock is no choice.
    forced = plays[2:3] if [play.action for play in plays[:2]] == [Action.PASS] * 2 else []
    chosen = [play for play in plays if play.seat != seat and not (play.by_clock or play in forced)]
    let_go = dict.fromkeys(play.let_go for play in chosen if play.let_go is not None)
    return Story(hand_events[0].hand, plays, pile, list(let_go))
