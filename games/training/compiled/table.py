"""A match of one hand at a time, as one NumPy record that is changed in place.

A move is a number: a card to discard, `KNOCK` plus a card, `TAKE` or `LEAVE`.
"""

import numpy as np

from games.rules.cards import WHOLE_DECK, Card, Cards
from games.rules.hand import LAST_STOCK, MOST_TURNS_WITHOUT_STOCK
from games.training.compiled.jit import Array, compiled, record
from games.training.compiled.masks import NO_CARD, VALUES, count, loose_in, showdown

KNOCK, TAKE, LEAVE = 52, 104, 105
OFFER, STOCK, DRAW, DISCARD, OVER = range(5)
DECKS, WHIMS = range(2)  # two streams of chance, so that the decks do not depend on the play
NOBODY = -1

_NUMBERS = "target oklahoma limit dealer turn phase stock depth in_pile locked stalled"
_BY_SEAT = "held taken known discarded declined turns took_last thrown least_thrown low_thrown"
_SHEET = "score knocks low_total low_count"
TABLE = record(
    [
        *((name, "i8") for name in f"{_NUMBERS} knocker points showdowns".split()),
        *((name, "i8", 2) for name in f"{_BY_SEAT} {_SHEET} left dice".split()),
        ("latest", "i8", (2, 3)),  # each seat's last discards, the newest first
        ("waited", "i8", (2, 11)),  # by deadwood, the showdowns in which a seat had not knocked
        ("deck", "i8", 52),  # the stock is its first cards, and its top the last of those
        ("pile", "i8", 52),
    ]
)


def new_tables(size: int, rng: np.random.Generator, target: int = 100) -> Array:
    tables = np.zeros(size, TABLE)
    tables["target"], tables["knocker"] = target, NOBODY
    tables["dealer"] = rng.integers(2, size=size)
    tables["dice"] = rng.integers(1 << 62, size=(size, 2))
    return tables


@compiled
def roll(table: Array, stream: int) -> float:
    """From 0 to 1, by a linear congruence. A copy of the table rolls the same."""
    table.dice[stream] = table.dice[stream] * 6364136223846793005 + 1442695040888963407
    return float(table.dice[stream] >> 32 & 0xFFFFFFFF) / 2**32


@compiled
def shuffle(table: Array, first: int, end: int) -> Cards:
    """Fills these places of the deck at random from all those below `end`."""
    deck, cards = table.deck, 0
    for place in range(end - 1, first - 1, -1):
        other = int(roll(table, DECKS) * (place + 1))
        deck[place], deck[other] = deck[other], deck[place]
        cards |= 1 << deck[place]
    return cards


@compiled
def deal(table: Array, tries: int) -> None:
    """Seat 0 gets the best of so many hands."""
    for card in range(52):
        table.deck[card] = card
    best = shuffle(table, 42, 52)
    for _ in range(tries - 1):
        hand = shuffle(table, 42, 52)
        if count(loose_in(hand)) < count(loose_in(best)):
            best = hand
    place = 0
    for card in range(52):
        if not best >> card & 1:
            table.deck[place] = card
            place += 1
    table.held[0], table.held[1] = best, shuffle(table, 32, 42)
    shuffle(table, 0, 32)
    first = table.deck[31]
    table.pile[0], table.depth, table.in_pile, table.stock = first, 1, 1 << first, 31
    table.limit = VALUES[first] * (first % 13 > 0) if table.oklahoma else 10
    table.dealer ^= table.knocker != NOBODY
    table.turn, table.phase, table.stalled = 1 - table.dealer, OFFER, 0
    table.knocker, table.points, table.locked = NOBODY, 0, 0
    for seat in range(2):
        table.taken[seat] = table.known[seat] = table.discarded[seat] = table.declined[seat] = 0
        table.turns[seat] = table.took_last[seat] = table.thrown[seat] = table.low_thrown[seat] = 0
        table.least_thrown[seat] = 10
        table.latest[seat, 0] = table.latest[seat, 1] = table.latest[seat, 2] = NO_CARD


@compiled
def upcard(table: Array) -> Card:
    return int(table.pile[table.depth - 1])


@compiled
def unseen(table: Array) -> Cards:
    seen = table.held[table.turn] | table.known[1 - table.turn] | table.in_pile
    return int(WHOLE_DECK & ~seen)


@compiled
def is_running(table: Array) -> bool:
    return bool(max(table.score[0], table.score[1]) < table.target)


@compiled
def play(table: Array, move: int) -> None:
    seat = table.turn
    if move >= TAKE:
        _draw(table, seat, move)
    elif move >= KNOCK:
        _knock(table, seat, move - KNOCK)
    else:
        _discard(table, seat, move)


@compiled
def _draw(table: Array, seat: int, move: int) -> None:
    card = 1 << upcard(table)
    table.took_last[seat] = move == TAKE
    if move == TAKE:
        table.taken[seat] |= card
        table.known[seat] |= card
        table.in_pile ^= card
        table.depth, table.locked, table.stalled = table.depth - 1, card, table.stalled + 1
    else:
        table.declined[seat] |= card
        if table.phase == OFFER:
            table.turn, table.phase = 1 - seat, STOCK if seat == table.dealer else OFFER
            return
        table.stock, table.stalled = table.stock - 1, 0
        card = 1 << table.deck[table.stock]
    table.held[seat] |= card
    table.phase = DISCARD


@compiled
def _discard(table: Array, seat: int, card: Card) -> None:
    table.held[seat] ^= 1 << card
    table.known[seat] &= ~(1 << card)
    table.discarded[seat] |= 1 << card
    table.in_pile |= 1 << card
    table.pile[table.depth] = card
    table.depth += 1
    table.turns[seat] += 1
    table.thrown[seat] += VALUES[card]
    table.low_thrown[seat] += VALUES[card] <= 5
    table.least_thrown[seat] = min(table.least_thrown[seat], VALUES[card])
    latest = table.latest[seat]
    latest[0], latest[1], latest[2] = card, latest[0], latest[1]
    void = table.stock <= LAST_STOCK or table.stalled >= MOST_TURNS_WITHOUT_STOCK
    table.turn, table.phase, table.locked = 1 - seat, OVER if void else DRAW, 0


@compiled
def _knock(table: Array, seat: int, card: Card) -> None:
    """Leaves seat 0's gain in `points`, and each seat's deadwood in `left`."""
    points, ours, theirs = showdown(table.held[seat] ^ 1 << card, table.held[1 - seat])
    table.left[seat], table.left[1 - seat] = ours, theirs
    table.score[seat if points > 0 else 1 - seat] += abs(points)
    table.phase, table.knocker, table.points = OVER, seat, -points if seat else points
    table.showdowns += 1
    for side in range(2):
        left = table.left[side]
        if left <= 10:
            table.low_total[side] += left
            table.low_count[side] += 1
            if side == seat and left:
                table.knocks[side] += 1
            else:
                table.waited[side, left] += 1
