import random

import pytest

from games.bots.levels import Level, choose
from games.rules.cards import NAMES
from games.rules.entries import Action
from games.rules.view import seat_view
from tests.games.rules.table import dealt, played

PAIR_OF_QUEENS = "As 2s 3s 4h 5h 6h Qd Qc 8c 7d"


def moves(level, position):
    """What a level plays here, over many whims."""
    view = seat_view(position, 0)
    chosen = (choose(level, view, random.Random(whim)) for whim in range(30))
    return {(move.action, move.card and NAMES[move.card]) for move in chosen}


@pytest.mark.parametrize(
    ("upcard", "action"), [("7h", Action.DRAW_UPCARD), ("8d", Action.PASS), ("Ac", Action.PASS)]
)
def test_the_regular_takes_an_upcard_that_melds(upcard, action):
    assert moves(Level.REGULAR, dealt(PAIR_OF_QUEENS, upcard=upcard)) == {(action, None)}


def test_the_regular_takes_a_loose_card_that_allows_a_knock():
    position = dealt("As 2s 3s 4s 5h 6h 7h 8h 9c 7d", upcard="Ac")
    assert moves(Level.REGULAR, position) == {(Action.DRAW_UPCARD, None)}


def test_the_regular_knocks_at_once():
    position = played(dealt(stock="8c"), "pass, pass, draw")
    assert moves(Level.REGULAR, position) == {(Action.KNOCK, "8c")}


def test_the_novice_clings_to_a_high_pair_that_the_regular_breaks():
    position = played(dealt(PAIR_OF_QUEENS, upcard="7h"), "take")
    assert moves(Level.REGULAR, position) == {(Action.DISCARD, "Qd")}
    assert (Action.DISCARD, "8c") in moves(Level.NOVICE, position)


@pytest.mark.parametrize("upcard", ["7h", "8d"], ids=["overlooks a meld", "takes for a pair"])
def test_the_novice_is_unsure_about_the_upcard(upcard):
    position = dealt(PAIR_OF_QUEENS, upcard=upcard)
    assert moves(Level.NOVICE, position) == {(Action.DRAW_UPCARD, None), (Action.PASS, None)}
