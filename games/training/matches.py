"""Playing a match between two programs."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from games.rules.cards import DECK
from games.rules.entries import Deal, Move, Seat
from games.rules.position import Position, apply, start
from games.rules.variants import Rules
from games.rules.view import SeatView, seat_view

Player: TypeAlias = Callable[[SeatView, random.Random], Move]


def random_deal(dealer: Seat, rng: random.Random) -> Deal:
    return Deal(dealer, tuple(rng.sample(DECK, len(DECK))))


def play_match(players: Sequence[Player], rules: Rules, seed: str) -> Iterator[Position]:
    """Each position in turn. The decks follow from the seed alone, whatever is played."""
    decks, whims = random.Random(f"decks {seed}"), random.Random(f"whims {seed}")
    position = start(rules)
    while position.ended_by is None:
        if (seat := position.turn) is None:
            position = apply(position, random_deal(position.next_dealer or 0, decks))
        else:
            position = apply(position, players[seat](seat_view(position, seat), whims))
        yield position
