from collections import defaultdict
from dataclasses import replace
from itertools import groupby

import pytest
from hypothesis import given

from games.rules.entries import Deal, Move
from games.rules.fair_deal import Seed
from games.rules.hand import Phase
from games.rules.position import apply, start
from games.rules.refusal import Refusal
from games.rules.variants import Rules, read_rules, write_rules
from games.rules.view import clock_move, legal_moves, open_views, seat_view
from tests.games.rules.random_play import any_rules, random_match, seeded, seeds
from tests.games.rules.table import RAGGED, READY, deck, played, refusal

several = any_rules.filter(lambda rules: rules.hands_at_once > 1)


def opened(count, **rules):
    """Seat 0 can knock at once in the odd hands, and seat 1 in the even ones."""
    position = start(Rules(hands_at_once=count, **rules))
    for number in range(1, count + 1):
        position = apply(position, Deal(number % 2, deck()))
    return position


def next_up(position):
    return position.turn, position.hand.number


def missed(position):
    seat = position.turn
    while position.turn == seat:
        position = apply(position, clock_move(seat_view(position, seat)))
    return position


def test_nobody_plays_until_every_hand_is_dealt_and_the_dealers_alternate():
    position = apply(start(Rules(hands_at_once=2)), Deal(1, deck()))
    assert refusal(position, "pass", seat=0) == "deal_first"
    with pytest.raises(Refusal, match="wrong_dealer"):
        apply(position, Deal(1, deck()))
    with pytest.raises(Refusal, match="hand_not_over"):
        apply(opened(2), Deal(1, deck()))


def test_a_player_keeps_the_turn_until_no_hand_waits_and_plays_the_oldest_first():
    position, order = opened(3), []
    for _ in range(5):
        order.append(next_up(position))
        position = played(position, "pass")
    assert order == [(0, 1), (0, 3), (1, 1), (1, 2), (1, 3)]


def test_any_hand_can_be_looked_at_but_only_the_next_played():
    views = open_views(opened(3), 0)
    assert [(view.number, view.turn) for view in views] == [(1, 0), (2, 1), (3, 0)]
    assert [bool(legal_moves(view)) for view in views] == [True, False, False]
    assert refusal(opened(3), "pass", seat=1) == "not_your_turn"


def test_a_new_hand_that_waits_for_the_player_is_part_of_their_turn():
    position = start(Rules(hands_at_once=2))
    for deal in (Deal(1, deck(RAGGED, READY)), Deal(0, deck())):
        position = apply(position, deal)
    position = played(position, "pass, take, knock 2c")
    position = played(apply(position, Deal(0, deck())), "pass")
    assert next_up(position) == (1, 3)
    assert position.attendance[1].turns_made == 0
    assert played(position, "pass").attendance[1].turns_made == 1


def test_the_first_to_the_target_wins_at_once_and_the_open_hands_are_dropped():
    position = played(opened(3, target=1), "take, knock 2c")
    assert (position.winner, position.open_hands, position.sheet.numbers) == (0, (), (1,))


def test_a_turn_that_the_clock_plays_is_one_miss():
    position = missed(opened(5))
    assert position.attendance[0].turns_missed == 1
    assert position.attendance[0].turns_made == 0


def test_finishing_the_play_in_one_hand_spares_a_second_miss():
    position = played(missed(opened(3)), "pass, pass, pass")
    assert position.on_last_chance
    assert played(position, "draw").on_last_chance
    begun = played(position, "draw, discard 2c")
    assert not begun.on_last_chance
    assert missed(begun).attendance[0].turns_missed == 2


def test_hand_n_has_the_nth_deck():
    seed, position = Seed("secret"), start(Rules(hands_at_once=3))
    while position.awaits_deal:
        position = apply(position, seed.next_deal(position))
    assert [hand.stock for hand in position.open_hands] == [seed.deck(n)[21:] for n in (1, 2, 3)]


def test_one_hand_at_once_is_left_out_of_a_record():
    assert write_rules(read_rules({}))["hands_at_once"] == 1
    assert write_rules(read_rules({"hands_at_once": 8}))["hands_at_once"] == 8
    for count in (0, 9, True, "5"):
        with pytest.raises(Refusal, match="out_of_range"):
            read_rules({"hands_at_once": count})


@seeded(15)
@given(several, seeds)
def test_each_hand_goes_as_it_would_alone(rules, seed):
    alone = defaultdict(lambda: start(replace(rules, hands_at_once=1)))
    before = start(rules)
    for entry, position in random_match(rules, seed, entries=200):
        number = before.number_for(entry)
        alone[number] = apply(alone[number], entry)
        assert position.hand_numbered(number) == replace(alone[number].hand, number=number)
        before = position


@seeded(15)
@given(several, seeds)
def test_a_turn_is_a_run_of_one_players_moves_and_ends_when_no_hand_waits(rules, seed):
    movers = []
    for entry, position in random_match(rules, seed, entries=200):
        movers += [entry.seat] if isinstance(entry, Move) else []
        if position.turn is None:
            continue
        waiting = [hand.number for hand in position.open_hands if hand.turn == position.turn]
        assert position.hand.number == waiting[0]
        assert len(position.open_hands) == rules.hands_at_once
        if movers and movers[-1] != position.turn:
            assert len(waiting) == rules.hands_at_once
        assert all(hand.phase is not Phase.DISCARD for hand in position.others)
        finished = [seat for seat, _ in groupby([*movers, position.turn])][:-1]
        assert [each.turns_made for each in position.attendance] == [*map(finished.count, (0, 1))]
