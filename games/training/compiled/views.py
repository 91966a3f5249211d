"""Seats the compiled expert at a table that the real rules run."""

import random

import numpy as np

from games.bots.network import Networks
from games.bots.regular import draw
from games.rules.cards import mask_of, value_of
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.showdown import Result
from games.rules.view import SeatView
from games.training.compiled.expert import expert, new_mind
from games.training.compiled.jit import Array
from games.training.compiled.masks import NO_CARD
from games.training.compiled.networks import matrices_of
from games.training.compiled.table import KNOCK, TABLE, TAKE
from games.training.matches import Player

_PHASES = list(Phase)


def table_of(view: SeatView) -> Array:
    """As much of it as that seat sees. Doubling, bonuses and Hollywood's games are left out."""
    table, us, them = np.zeros(1, TABLE)[0], view.seat, 1 - view.seat

    def cards(seat: int, *actions: Action) -> list[int]:
        return [card for who, action, card in view.steps if who == seat and action in actions]

    discards = cards(them, Action.DISCARD)
    values = [*map(value_of, discards)]
    for name, number in {
        "target": view.rules.target,
        "limit": view.knock_limit,
        "dealer": view.dealer,
        "turn": us,
        "phase": _PHASES.index(view.phase),
        "stock": view.stock,
        "depth": len(view.pile),
        "in_pile": mask_of(view.pile),
        "locked": 0 if view.locked is None else 1 << view.locked,
        "stalled": view.turns_without_stock,
        "score": view.sheet.games[0].points,
        "taken": [mask_of(cards(seat, Action.DRAW_UPCARD)) for seat in (0, 1)],
    }.items():
        table[name] = number
    for name, theirs in {
        "known": view.known,
        "discarded": mask_of(discards),
        "declined": mask_of(cards(them, Action.PASS, Action.DRAW_STOCK)),
        "turns": len(discards),
        "took_last": Action.DRAW_UPCARD in [s.action for s in view.steps if s.seat == them][-2:],
        "thrown": sum(values),
        "least_thrown": min(values, default=10),
        "low_thrown": sum(value <= 5 for value in values),
        "latest": [*reversed(discards), *[NO_CARD] * 3][:3],
    }.items():
        table[name][them] = theirs
    table["held"][us], table["turns"][us] = view.held, len(cards(us, Action.DISCARD))
    table["pile"][: len(view.pile)] = view.pile
    for result, winner, _points, deadwood, _games in view.sheet.lines:
        table["showdowns"] += deadwood is not None
        if deadwood and (left := deadwood[them]) <= 10:
            table["low_total"][them] += left
            table["low_count"][them] += 1
            if left and (winner == them) != (result is Result.UNDERCUT):
                table["knocks"][them] += 1
            else:
                table["waited"][them, left] += 1
    return table


def move_of(view: SeatView, move: int) -> Move:
    if move >= TAKE:
        return draw(view, take_upcard=move == TAKE)
    return Move(Action.KNOCK if move >= KNOCK else Action.DISCARD, view.seat, move % KNOCK)


def compiled_expert(networks: Networks) -> Player:
    mind = new_mind(matrices_of(networks))

    def play(view: SeatView, rng: random.Random) -> Move:
        return move_of(view, expert(table_of(view), mind))

    return play
