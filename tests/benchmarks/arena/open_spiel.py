"""OpenSpiel's simple bot, seated at the club's table.

The bot looks only at its own cards and the upcard. So each decision is put to it as the first turn
of a mirror hand with those cards, and none of OpenSpiel's own rules, which differ, come into play.
"""

import random
from functools import cache

import pyspiel

from games.bots.regular import draw, knock_or_discard
from games.rules.cards import DECK, WHOLE_DECK, Card, Cards, cards_in, rank_of, suit_of
from games.rules.deadwood import best_discard
from games.rules.entries import Action, Move
from games.rules.view import SeatView

DRAW_UPCARD, KNOCK = 52, 55
# OpenSpiel swaps hearts and clubs, so one table translates both ways.
SWAPPED = tuple(13 * (0, 3, 2, 1)[suit_of(card)] + rank_of(card) for card in DECK)


def simple_bot(view: SeatView, rng: random.Random) -> Move:
    _, bot = _peer()
    bot.restart()
    if view.drawn is None:
        takes = bot.step(_mirror(view.held, view.pile[-1])) == DRAW_UPCARD
        return draw(view, take_upcard=takes)
    state = _mirror(view.held ^ 1 << view.drawn, view.drawn)
    state.apply_action(DRAW_UPCARD)
    action = bot.step(state)
    if knocks := action == KNOCK:
        state.apply_action(KNOCK)
        action = bot.step(state)
    if SWAPPED[action] == view.locked:  # OpenSpiel allows this, and the club does not
        return knock_or_discard(view, best_discard(view.held, view.locked), view.knock_limit)
    return Move(Action.KNOCK if knocks else Action.DISCARD, view.seat, SWAPPED[action])


@cache
def _peer() -> tuple[pyspiel.State, pyspiel.Bot]:
    game = pyspiel.load_game("gin_rummy")
    return game.new_initial_state(), pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 0)


def _mirror(held: Cards, upcard: Card) -> pyspiel.State:
    state = _peer()[0].clone()  # far quicker than a new state
    others = cards_in(WHOLE_DECK ^ held ^ 1 << upcard)[:10]
    for card in (*cards_in(held), *others, upcard):
        state.apply_action(SWAPPED[card])
    return state
