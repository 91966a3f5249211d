"""`games.coach.judging`, as far as a play's kind and its forecast cost."""

from games.bots.advice import NOTABLY_SAFER
from games.bots.mistakes import Kind
from games.bots.outs import outs_of
from games.bots.stakes import LOSES, WINS
from games.coach.judging.costs import GIN_DELAYED
from games.coach.judging.reasons import NOTABLY_MORE_DEADWOOD
from games.rules.cards import Cards
from games.training.compiled import expert
from games.training.compiled.expert import KNOCKS, PLAYS_ON, Mind
from games.training.compiled.features import BANDS
from games.training.compiled.jit import Array, compiled
from games.training.compiled.masks import NO_CARD, least_deadwood, lowest, melds_with
from games.training.compiled.table import DISCARD, KNOCK, LEAVE, upcard

LEAVING, TAKING, GIN, LATE, EARLY, BREAKING, FEEDING, NARROWING, HOARDING = range(len(Kind))
NO_KIND = -1


@compiled
def points_of(thought: Array, option: int) -> float:
    points, bands = 0.0, thought.forecasts[option]
    for band in range(len(BANDS)):
        points += (BANDS[band, 1] - BANDS[band, 0]) * (bands[WINS + band] - bands[LOSES + band])
    return points


@compiled
def _outs(kept: Cards, unseen: Cards) -> int:
    found, cards = 0, outs_of(kept) & unseen
    while cards:
        found += melds_with(kept, lowest(cards))
        cards &= cards - 1
    return found


@compiled
def _option_for(thought: Array, move: int) -> int:
    """The best that begins with this move, if any does."""
    best = -1
    for option in range(thought.options):
        is_better = best < 0 or thought.worths[option] > thought.worths[best]
        if thought.moves[option] == move and is_better:
            best = option
    return best


@compiled
def judge(table: Array, move: int, mind: Mind) -> tuple[int, float, int, int]:
    """The kind, the cost, and the places of this play and the expert's among the options."""
    expert.deliberate(table, mind)
    reading, thought = mind.readings[0], mind.thoughts[0]
    drawing, held = table.phase != DISCARD, table.held[table.turn]
    if _option_for(thought, move) < 0:
        if KNOCK <= move < LEAVE:
            expert.add_knock(table, reading, thought, move - KNOCK)
        else:
            card = NO_CARD if drawing else move
            expert.add_discard(table, reading, thought, card, reading.wanted[card])
        expert.forecast(thought, thought.options - 1, mind.networks)
    played, better = _option_for(thought, move), thought.best
    if drawing and not expert.is_worth_a_look(table):
        better = _option_for(thought, LEAVE)
    ours, its = least_deadwood(thought.kept[played]), least_deadwood(thought.kept[better])
    knocked, points = thought.sequels[played] == KNOCKS, points_of(thought, played)
    if not (drawing or ours):
        points = points_of(thought, better) - (not knocked) * GIN_DELAYED / table.stock
        points = max(points, 0.0) * (knocked or thought.sequels[played] == PLAYS_ON)
    cost = max(points_of(thought, better) - points, 0.0)
    if cost == 0:
        return NO_KIND, cost, played, better

    would_knock = thought.sequels[better] == KNOCKS
    gained = _outs(thought.kept[better], reading.unseen)
    gained -= _outs(thought.kept[played], reading.unseen)
    if drawing and move != LEAVE:
        kind = TAKING
    elif would_knock and not its:
        kind = GIN
    elif drawing:
        helps = would_knock or its < ours or gained > 0 or melds_with(held, upcard(table))
        kind = LEAVING if helps else NO_KIND
    elif ours > max(least_deadwood(held), its):
        kind = BREAKING
    elif would_knock:
        surer = thought.forecasts[better, WINS] > thought.forecasts[played, WINS]
        kind = LATE if (ours > its if knocked else surer) else NO_KIND
    elif knocked:
        kind = EARLY
    else:
        danger, less_danger = reading.wanted[move], reading.wanted[thought.moves[better]]
        is_dangerous, gain_if_safe = danger - less_danger >= NOTABLY_SAFER, 0.0
        if is_dangerous:
            expert.add_discard(table, reading, thought, move, less_danger)
            expert.forecast(thought, thought.options - 1, mind.networks)
            gain_if_safe = points_of(thought, thought.options - 1) - points
        if gain_if_safe >= cost / 2:
            kind = FEEDING
        elif gained > 0 and ours - its < NOTABLY_MORE_DEADWOOD:
            kind = NARROWING
        else:
            kind = HOARDING if ours > its else FEEDING if is_dangerous else NO_KIND
    return kind, cost, played, better
