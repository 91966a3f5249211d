"""Hands played by seat 0 for a purpose: to play out a learner's mistakes, or to practise."""

import numpy as np

from games.bots.mistakes import NOTABLE, TURNS_A_STAGE
from games.bots.stakes import LOSES
from games.training.compiled import expert
from games.training.compiled.expert import KNOCKS, PLAYING_ON_INPUTS, Mind
from games.training.compiled.jit import Array, compiled, record
from games.training.compiled.judging import EARLY, NO_KIND, judge
from games.training.compiled.masks import least_deadwood, showdown
from games.training.compiled.networks import put
from games.training.compiled.players import (
    EXPERT,
    HOLDING_OUT,
    any_discard,
    by_rote,
    choose,
    play_out,
)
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
    shuffle,
)

SLIPS, SLIPS_AT_GIN = 0.08, 0.5  # how often a learner makes any play at all
STOCKS = 2  # how many orders of the stock a mistake is played out on
EXPLORES = 0.05  # the share of decisions in which the expert tries one of its runners-up
BLUNDERS = 0.01  # and in which it tries any discard at all, since the coach must cost those too

MISTAKE = record(
    [
        *((name, "i8") for name in ("kind", "stage")),
        *((name, "f8") for name in ("cost", "loss")),
        ("inputs", "f4", PLAYING_ON_INPUTS + 1),  # of the odds of a plan
        ("odds", "f4", 3),  # and how often each came true
    ]
)
DECISION = record([(name, "i8") for name in ("chosen", "left", "points", "knock_points")])


@compiled
def _learners_play(table: Array, style: int) -> int:
    move = by_rote(table, style)
    has_gin = KNOCK <= move < TAKE and not least_deadwood(table.held[0] ^ 1 << move - KNOCK)
    if table.phase == STOCK or roll(table, WHIMS) >= (SLIPS_AT_GIN if has_gin else SLIPS):
        return move
    return any_discard(table) if table.phase == DISCARD else TAKE + LEAVE - move


@compiled
def survey_hand(
    tables: Array, place: int, learner: int, opponent: int, mind: Mind, wanted: Array, found: Array
) -> int:
    """Plays out each mistake in a `wanted` cell beside the expert's play, and counts them.

    The last two tables are for that. Both plays meet the opponent's real hand and the same stock.
    The expert makes the later plays, except after a hasty knock, whose plan is followed by rote.
    """
    table, thought, size = tables[place], mind.thoughts[0], 0
    while table.phase != OVER:
        if table.turn or table.phase == STOCK:
            play(table, choose(table, opponent, mind))
            continue
        move, stage = _learners_play(table, learner), min(table.turns[0] // TURNS_A_STAGE, 2)
        kind, cost, played, better = NO_KIND, 0.0, 0, 0
        if move != LEAVE or expert.is_worth_a_look(table):
            kind, cost, played, better = judge(table, move, mind)
        if kind != NO_KIND and cost >= NOTABLE and wanted[kind, stage] and size < len(found):
            mistake, best = found[size], thought.moves[better]
            mistake.kind, mistake.stage, mistake.cost, mistake.loss = kind, stage, cost, 0.0
            put(mistake.inputs, 0, thought.features[better])
            mistake.inputs[PLAYING_ON_INPUTS] = thought.forecasts[played, LOSES]
            put(mistake.odds, 0, (0.0, 0.0, 0.0))
            for _ in range(STOCKS):
                shuffle(table, 0, table.stock)
                tables[-1] = tables[-2] = tables[place]
                made, other = tables[-1], tables[-2]
                play(made, move)
                play(other, best)
                play_out(made, EXPERT, opponent, mind, mind)
                play_out(other, HOLDING_OUT if kind == EARLY else EXPERT, opponent, mind, mind)
                mistake.loss += (other.points - made.points) / STOCKS
                mistake.odds[0] += (other.knocker == 0) / STOCKS
                mistake.odds[1] += (other.knocker == 1 and other.points > 0) / STOCKS
                mistake.odds[2] += (made.points < 0) / STOCKS
            size += 1
        play(table, move)
    return size


@compiled
def practise_hand(
    table: Array, opponent: int, mind: Mind, their_mind: Mind, thoughts: Array, decisions: Array
) -> int:
    """Keeps every deliberation of the expert's, and counts them."""
    thought, size = mind.thoughts[0], 0
    while table.phase != OVER:
        if table.turn or table.phase == STOCK:
            play(table, choose(table, opponent, their_mind))
            continue
        whim = roll(table, WHIMS)
        if table.phase != DISCARD and whim >= BLUNDERS and not expert.is_worth_a_look(table):
            play(table, LEAVE)
            continue
        expert.deliberate(table, mind)
        chosen = thought.best
        if whim < BLUNDERS and table.phase == DISCARD:
            card, chosen, reading = any_discard(table), thought.options, mind.readings[0]
            expert.add_discard(table, reading, thought, card, reading.wanted[card])
        elif whim < BLUNDERS + EXPLORES:
            for _ in range(int(roll(table, WHIMS) * min(thought.options, 4))):
                thought.worths[chosen] = -np.inf
                chosen = thought.worths[: thought.options].argmax()
        thoughts[size], decisions[size].chosen = thought, chosen
        if thought.sequels[0] == KNOCKS:
            decisions[size].knock_points = showdown(thought.kept[0], table.held[1])[0]
        size += 1
        play(table, thought.moves[chosen])
    for number in range(size):
        decisions[number].left, decisions[number].points = size - 1 - number, table.points
    return size
