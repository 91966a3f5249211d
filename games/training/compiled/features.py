"""`games.bots.forecast`, `stakes` and `outlook`: the inputs of the two forecasts."""

import numpy as np
from numba.extending import register_jitable

from games.bots import outs, stakes
from games.bots.outs import outs_of
from games.bots.reading import LOW_CARDS
from games.bots.stakes import LOSES, WINS, chance_to_win
from games.rules.cards import Cards, cards_in
from games.rules.hand import LAST_STOCK
from games.training.compiled.jit import Array, compiled
from games.training.compiled.masks import (
    VALUES,
    count,
    highest_value,
    loose_in,
    lowest,
    total_value,
)
from games.training.compiled.networks import put
from games.training.compiled.reading import NEIGHBOURS, flag, last_values, sum_over

register_jitable(chance_to_win)

BANDS = np.array(stakes.BANDS)
_TRIPLES = np.array([cards_in(triple) for triple in outs.TRIPLES])


@compiled
def put_stakes(table: Array, swings: Array) -> None:
    ours, theirs = (
        table.target - table.score[table.turn],
        table.target - table.score[table.turn ^ 1],
    )
    size = 0.0
    for band in range(len(BANDS)):
        low, high = BANDS[band, 0], BANDS[band, 1]
        swings[WINS + band] = chance_to_win(ours - high, theirs) - chance_to_win(ours - low, theirs)
        loss = chance_to_win(ours, theirs - high) - chance_to_win(ours, theirs - low)
        swings[LOSES + band] = loss
        size += swings[WINS + band] - loss
    for band in range(len(swings)):
        swings[band] /= size


@compiled
def situation(table: Array, swings: Array) -> tuple[float, ...]:
    them, values = 1 - table.turn, last_values(table)
    draws_left, takes = table.stock - LAST_STOCK, count(table.known[them])
    knocked, held_out = table.knocks[them], table.waited[them, : table.limit + 1].sum()
    return (
        *(draws_left / 15, max(8 - draws_left, 0) / 4, flag(draws_left <= 1)),
        *(min(table.turns[them], 4) / 2, takes / 2, flag(takes), flag(table.took_last[them])),
        *(values[0] / 5, sum(values) / 15, max(values) / 5, table.limit / 10),
        *(swings[WINS] * 3, (swings[WINS] + swings[WINS + 1]) * 3),
        *((swings[LOSES] + swings[LOSES + 1]) * 3, swings[:LOSES].sum() * 2),
        *(flag(knocked), knocked / (knocked + held_out + 1), held_out / (knocked + held_out + 1)),
    )


@compiled
def opponents_progress(table: Array, reading: Array) -> tuple[float, ...]:
    them, held = 1 - table.turn, reading.held
    turns, taken, last = table.turns[them], table.taken[them], table.latest[them, 0]
    points = up_to_two = up_to_four = melds = 0.0
    for card in range(52):
        points += held[card] * VALUES[card]
        up_to_two += held[card] * (VALUES[card] <= 2)
        up_to_four += held[card] * (VALUES[card] <= 4)
    for row in range(len(_TRIPLES)):
        melds += held[_TRIPLES[row, 0]] * held[_TRIPLES[row, 1]] * held[_TRIPLES[row, 2]]
    mean_thrown = table.thrown[them] / turns if turns else 10.0
    return (
        *(mean_thrown / 5, table.least_thrown[them] / 5),
        *(table.low_thrown[them] / 2, turns / 6),
        flag((NEIGHBOURS[last, 0] | NEIGHBOURS[last, 1]) & table.discarded[them]),
        *(count(taken & LOW_CARDS) / 2, flag(table.declined[them] & LOW_CARDS)),
        *(flag(taken != table.known[them]), total_value(table.known[them]) / 20),
        *(points / 20, up_to_two / 2, up_to_four / 2, melds, min(table.showdowns, 6) / 3),
        (table.low_total[them] + 4) / (table.low_count[them] + 1) / 3,
    )


@compiled
def points_over(chances: Array, cards: Cards) -> float:
    total = 0.0
    while cards:
        total += min(chances[lowest(cards)], 1.0) * VALUES[lowest(cards)]
        cards &= cards - 1
    return total


@compiled
def outlook(reading: Array, hand: Cards, limit: int) -> tuple[tuple[float, ...], ...]:
    """`Outlook.of` and `Outlook.risks`."""
    loose = loose_in(hand)
    deadwood, size, cards = total_value(loose), count(loose), loose
    highest, second, last_wanted, least_wanted = 0, 0, 0.0, flag(loose)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        second = max(second, min(highest, VALUES[card]))
        if VALUES[card] >= highest:
            highest, last_wanted = VALUES[card], reading.wanted[card]
        least_wanted = min(least_wanted, reading.wanted[card])
    of = (
        *(deadwood / 30, min(deadwood, 12) / 6, min(deadwood, 4) / 4, flag(deadwood <= limit)),
        *(highest / 5, second / 5, min(deadwood - highest, 20) / 10, size / 4),
        *(flag(size == 1), flag(size == 2), flag(size == 3), flag(size == 4), flag(size == 5)),
        *(sum_over(reading.two_away, loose) * 30, sum_over(reading.wanted, loose) * 2),
        points_over(reading.wanted, loose) / 3,
        sum_over(reading.reach, outs_of(hand ^ loose) & reading.unseen) * 5,
        *_next_draw(reading, hand, loose, limit),
    )
    return of, (points_over(reading.extends, loose) / 5, last_wanted * 4, least_wanted * 4)


@compiled
def _next_draw(reading: Array, hand: Cards, loose: Cards, limit: int) -> tuple[float, ...]:
    deadwood, highest, hidden = total_value(loose), highest_value(loose), reading.unseen
    plain, melding = np.empty(11), np.zeros(52)
    put(plain, 0, reading.by_value)
    outs = gain = knock = gin = offered_outs = offered_gain = offered_knock = offered_gin = 0.0
    melded = second_outs = gin_in_two = 0.0
    cards = outs_of(hand) & hidden
    while cards:
        out = lowest(cards)
        cards &= cards - 1
        left = loose_in(hand | 1 << out)
        if left >> out & 1:
            continue
        after = total_value(left) - highest_value(left)
        by_stock, by_pile, reach = reading.drawn[out], reading.offered[out], reading.reach[out]
        plain[VALUES[out]] -= by_stock
        outs += by_stock
        offered_outs += by_pile
        gain += by_stock * (deadwood - after)
        offered_gain += by_pile * (deadwood - after)
        melded += reach * (count(loose) + 1 - count(left))
        helped = loose & ~left
        while helped:
            melding[lowest(helped)] += reach
            helped &= helped - 1
        if after <= limit:
            knock += by_stock
            offered_knock += by_pile
        if not after:
            gin += by_stock
            offered_gin += by_pile
            continue
        pairs = (hand | 1 << out) ^ left if count(left) == 2 else left
        later = reach * sum_over(reading.reach, outs_of(pairs) & hidden & ~(1 << out))
        if count(left) <= 4:
            gin_in_two += later
        else:
            second_outs += later

    plain_gain = strays = stray_points = stuck_points = stuck = 0.0
    for value in range(1, 11):
        plain_gain += plain[value] * max(highest - value, 0)
        knock += plain[value] * (value <= limit - deadwood + highest)
    while loose:
        card = lowest(loose)
        loose &= loose - 1
        strays += flag(not melding[card])
        stray_points += flag(not melding[card]) * VALUES[card]
        unlikely = np.exp(-4 * melding[card])
        stuck_points += VALUES[card] * unlikely
        stuck += unlikely * unlikely
    knock = 1.0 if deadwood <= limit else max(knock, 0.0)
    return (
        *(outs * 5, gain / 3, plain_gain / 2, np.sqrt(knock)),
        *(gin * 10, np.sqrt(gin) * 3, offered_outs * 5, offered_gain / 3, offered_knock * 8),
        *(offered_gin * 10, melded, second_outs * 10, np.sqrt(gin_in_two) * 4),
        *(strays / 2, stray_points / 10, stuck_points / 20, stuck / 3),
    )
