"""The club players and the baselines, by number, and a hand played out between two of them."""

from enum import IntEnum

from games.bots.novice import CLINGS_TO_PAIRS, OVERLOOKS_A_MELD, TAKES_FOR_A_PAIR
from games.rules.cards import Card, Cards
from games.training.compiled.expert import Mind, expert
from games.training.compiled.jit import Array, compiled
from games.training.compiled.masks import (
    VALUES,
    best_discard,
    count,
    highest_value,
    least_deadwood,
    loose_in,
    lowest,
    melds_with,
)
from games.training.compiled.reading import NEIGHBOURS
from games.training.compiled.table import (
    DISCARD,
    KNOCK,
    LEAVE,
    OVER,
    STOCK,
    TAKE,
    WHIMS,
    play,
    roll,
    upcard,
)


class Style(IntEnum):
    NOVICE = 0
    REGULAR = 1
    EXPERT = 2
    PATIENT = 3
    COLLECTOR = 4
    CAUTIOUS = 5  # the regular, but it knocks with less and less as the stock runs down
    THRIFTY = 6
    HOLDING_OUT = 7  # the regular, but it knocks only with gin


NOVICE, REGULAR, EXPERT, PATIENT, COLLECTOR, CAUTIOUS, THRIFTY, HOLDING_OUT = map(int, Style)


@compiled
def _is_paired(card: Card, others: Cards) -> bool:
    return bool((NEIGHBOURS[card, 0] | NEIGHBOURS[card, 1]) & others)


@compiled
def _takes(table: Array, style: int, limit: int) -> bool:
    held, card = table.held[table.turn], upcard(table)
    if style == NOVICE:
        if melds_with(held, card):
            return roll(table, WHIMS) >= OVERLOOKS_A_MELD
        return _is_paired(card, loose_in(held)) and roll(table, WHIMS) < TAKES_FOR_A_PAIR
    if style == COLLECTOR and VALUES[card] <= min(3, highest_value(loose_in(held)) - 4):
        return True
    eleven = held | 1 << card
    after = least_deadwood(eleven ^ 1 << best_discard(eleven, 1 << card))
    gain = least_deadwood(held) - after
    if style == THRIFTY and VALUES[card] <= 4 and gain >= 4:
        return True
    return gain > 0 and (after <= limit or melds_with(held, card))


@compiled
def _discard(table: Array, style: int) -> Card:
    held = table.held[table.turn]
    best = best_discard(held, table.locked)
    clings = style == NOVICE and roll(table, WHIMS) < CLINGS_TO_PAIRS
    if least_deadwood(held ^ 1 << best) <= table.limit or not (clings or style == THRIFTY):
        return best
    loose, least, cards = loose_in(held), 1000, held & ~table.locked
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if clings:
            order = -VALUES[card] if loose >> card & 1 and not _is_paired(card, loose) else least
        else:
            order = least_deadwood(held ^ 1 << card)
            order += 3 * (table.stock >= 22 and _is_paired(card, loose))
            order += 2 * _is_paired(card, table.known[1 - table.turn])
        if order < least:
            best, least = card, order
    return best


@compiled
def by_rote(table: Array, style: int) -> int:
    """The play of any style but the expert's."""
    limit = table.limit
    if style == HOLDING_OUT or (style == PATIENT and table.turns[table.turn] >= 3):
        limit = 0
    elif style == CAUTIOUS:
        limit = min(table.stock // 4, limit)
    if table.phase != DISCARD:
        return TAKE if table.phase != STOCK and _takes(table, style, limit) else LEAVE
    card = _discard(table, style)
    knocks = least_deadwood(table.held[table.turn] ^ 1 << card) <= limit
    return KNOCK + card if knocks else card


@compiled
def any_discard(table: Array) -> Card:
    cards = table.held[table.turn] & ~table.locked
    for _ in range(int(roll(table, WHIMS) * count(cards))):
        cards &= cards - 1
    return lowest(cards)


@compiled
def choose(table: Array, style: int, mind: Mind) -> int:
    return expert(table, mind) if style == EXPERT else by_rote(table, style)


@compiled
def play_out(table: Array, ours: int, theirs: int, our_mind: Mind, their_mind: Mind) -> None:
    while table.phase != OVER:
        style, mind = (theirs, their_mind) if table.turn else (ours, our_mind)
        play(table, choose(table, style, mind))
