import random
from dataclasses import replace
from functools import partial
from itertools import islice

import pytest
from hypothesis import given

from games.bots.levels import Level, choose
from games.rules.cards import cards_in, mask_of
from games.rules.entries import Action, Move
from games.rules.hand import with_seat
from games.rules.variants import Rules, Variant
from games.rules.view import legal_moves, seat_view
from games.training.matches import play_match
from tests.games.rules.random_play import any_rules, random_match, seeded, seeds
from tests.games.rules.table import READY, dealt, played

every_level = pytest.mark.parametrize("level", Level)


def turns(rules, seed):
    return [position for _, position in random_match(rules, seed, 60) if position.turn is not None]


def move_of(level, position):
    return choose(level, seat_view(position, position.turn), random.Random(0))


def with_hidden_cards_shuffled(position, rng):
    hand, them = position.hand, 1 - position.turn
    view = seat_view(position, position.turn)
    hidden = rng.sample(cards_in(view.unseen), view.unseen.bit_count())
    stock, theirs = tuple(hidden[: view.stock]), mask_of(hidden[view.stock :]) | view.known
    return replace(
        position, hand=replace(hand, stock=stock, held=with_seat(hand.held, them, theirs))
    )


@pytest.mark.slow
@every_level
@seeded(25)
@given(any_rules, seeds)
def test_every_move_is_legal_under_any_rules(level, rules, seed):
    for position in turns(rules, seed):
        assert move_of(level, position) in legal_moves(seat_view(position, position.turn))


@every_level
@pytest.mark.parametrize("variant", Variant)
def test_a_level_plays_itself_to_the_end_of_a_match(level, variant):
    rules = Rules(target=50, variant=variant, double_spades=True, big_gin_bonus=31, streak_bonus=10)
    *_, end = islice(play_match([partial(choose, level)] * 2, rules, "test"), 2000)
    assert end.ended_by == "score"


@every_level
@seeded(8)
@given(any_rules, seeds)
def test_a_move_does_not_depend_on_the_hidden_cards(level, rules, seed):
    for position in turns(rules, seed):
        shuffled = with_hidden_cards_shuffled(position, random.Random(seed))
        assert shuffled.hand.held != position.hand.held
        assert move_of(level, shuffled) == move_of(level, position)


@every_level
def test_gin_is_always_declared(level):
    move = move_of(level, played(dealt(upcard="4s"), "take"))
    assert played(dealt(upcard="4s"), "take, knock 2c").hand.knock_card == move.card
    assert move.action is Action.KNOCK


@every_level
@pytest.mark.parametrize("bonus", [0, 31])
def test_big_gin_is_declared_only_where_it_is_played(level, bonus):
    position = played(dealt(READY.replace("2c", "4s"), upcard="7h", big_gin_bonus=bonus), "take")
    assert (move_of(level, position) == Move(Action.KNOCK, 0)) == bool(bonus)
