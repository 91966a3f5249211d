from dataclasses import replace
from itertools import islice, pairwise

import pytest

from games.bots.advice import advise
from games.bots.mistakes import Opponent
from games.bots.plans import Plan
from games.bots.regular import melds_with
from games.coach.judging.assessments import Grade, is_a_choice, judge, marks
from games.coach.judging.reasons import Fault
from games.coach.wording import HABITS, word_reason
from games.rules.cards import NAMES, cards_in, parse_card, parse_cards
from games.rules.deadwood import deadwood_after_discards, least_deadwood
from games.rules.entries import Action, Move
from games.rules.hand import Phase
from games.rules.variants import Rules
from games.rules.view import legal_moves, seat_view
from games.training.matches import play_match
from games.wording.labels import card_label
from tests.benchmarks.arena.contest import player_named
from tests.games.rules.table import READY, dealt, draw_and_discard, played, with_points
from tests.harness.club import ROOT

GIN_AT_HAND = played(dealt(upcard="4s"), "take")


def assessment(position, action, card=None, melds=None, against=Opponent.REGULAR):
    move = Move(Action(action), position.turn, card and parse_card(card), melds)
    return judge(seat_view(position, position.turn), move, against)


@pytest.fixture(scope="module")
def every_play():
    """Each legal play, with its assessment, in some ordinary positions."""
    positions = play_match([player_named("novice"), player_named("patient")], Rules(), "test")
    views = [seat_view(p, p.turn) for p in islice(positions, 80) if p.turn is not None]
    return [(view, judge(view, move)) for view in views for move in legal_moves(view)]


def test_the_experts_play_is_free_and_no_play_gains(every_play):
    assert all(one.cost >= 0 for _view, one in every_play)
    for view, one in every_play[::10]:
        best = advise(view).move
        assert one.better in (None, best)
        assert (judge(view, best).cost, judge(view, best).better) == (0, None)


def test_every_reason_is_true_of_the_two_plays(every_play):
    seen = set()
    for view, one in every_play:
        if one.finding is None or view.phase is Phase.STOCK:
            continue
        fault, yours, its, discard, _plan, lost_outs = one.finding
        seen.add(fault)
        if fault in (Fault.LOST_OUTS, Fault.LEFT_A_USEFUL_CARD):
            assert lost_outs.bit_count() >= its - yours > 0 == lost_outs & ~view.unseen
            assert one.is_good or all(
                card_label(c) in word_reason(one) for c in cards_in(lost_outs)
            )
        if view.phase is not Phase.DISCARD:
            took = one.played.action is Action.DRAW_UPCARD
            assert took == fault.startswith("took") != (one.better.action is Action.DRAW_UPCARD)
            melds = melds_with(view.held, view.upcard)
            if fault in (Fault.LEFT_A_MELD, Fault.LEFT_A_LOW_CARD, Fault.TOOK_NO_MELD):
                assert melds == (fault is Fault.LEFT_A_MELD)
            if fault is not Fault.LEFT_A_USEFUL_CARD:
                hands = view.held, view.held ^ 1 << view.upcard ^ 1 << discard
                assert [*map(least_deadwood, hands)] == ([its, yours] if took else [yours, its])
            if fault is Fault.LEFT_A_LOW_CARD:
                assert yours > its
            continue
        after = deadwood_after_discards(view.held, view.locked)
        deadwood = after[one.played.card], after[one.better.card]
        if fault in (Fault.KEPT_DEADWOOD, Fault.BROKE_A_MELD, Fault.HIGHER_KNOCK):
            assert (yours, its) == deadwood
            assert yours > its
        if fault is Fault.BROKE_A_MELD:
            assert melds_with(view.held ^ 1 << one.played.card, one.played.card)
        if fault is Fault.LOST_OUTS:
            outs = [
                sum(melds_with(view.held ^ 1 << move.card, c) for c in cards_in(view.unseen))
                for move in (one.played, one.better)
            ]
            assert yours == outs[0] < outs[1] == its
        if fault is Fault.FED_THE_OPPONENT:
            assert yours > its
    assert len(seen) >= 8, seen


def test_a_missed_gin_is_marked_and_a_broken_meld_costs_more():
    waited, broke = (
        assessment(GIN_AT_HAND, "discard", "2c"),
        assessment(GIN_AT_HAND, "discard", "5h"),
    )
    assert waited.finding.fault is broke.finding.fault is Fault.MISSED_GIN
    assert (waited.better.action, NAMES[waited.better.card]) == (Action.KNOCK, "2c")
    assert 5 < waited.cost < 10
    assert (broke.grade, broke.cost > waited.cost) == (Grade.BLUNDER, True)


def test_any_gin_is_as_good_as_another_but_not_as_big_gin():
    def position(bonus):
        return played(dealt(READY.replace("2c", "4s"), upcard="7h", big_gin_bonus=bonus), "take")

    gins = [m for m in legal_moves(seat_view(position(0), 0)) if m.action is Action.KNOCK]
    gins = [m for m in gins if least_deadwood(position(0).hand.held[0] ^ 1 << m.card) == 0]
    assert len(gins) > 1
    assert {judge(seat_view(position(0), 0), move).better for move in gins} == {None}
    small = judge(seat_view(position(31), 0), gins[0])
    assert (small.cost, small.finding.fault) == (6, Fault.MISSED_BIG_GIN)
    assert assessment(position(31), "knock").cost == 0


def test_a_knock_is_costed_with_the_melds_that_it_named():
    position = played(dealt("As 2s 3s 4h 5h 6h 9s 9d 9c 2c", stock="Qd"), "pass, pass, draw")
    position = with_points(position, 99, 99)  # so that it is right to knock
    named = assessment(position, "knock", "Qd", (parse_cards("4h 5h 6h"), parse_cards("9s 9d 9c")))
    assert named.finding[:3] == (Fault.HIGHER_KNOCK, 8, 2)
    assert named.cost > assessment(position, "knock", "Qd").cost == 0


def test_a_doubled_hand_doubles_the_cost():
    plain, doubled = (
        assessment(
            played(dealt(upcard="4s", double_spades=on, target=500), "take"), "discard", "5h"
        )
        for on in (False, True)
    )
    assert doubled.cost == pytest.approx(2 * plain.cost, rel=0.1)


def test_a_knock_that_wins_the_match_is_no_mistake():
    hand, stock = "3s 4s 5s 4h 5h 6h 9s 9d 9c 2c", "Ks Qd Jd Jh Th Td Qc"
    position = played(draw_and_discard(played(dealt(hand, stock=stock), "pass, pass"), 6), "draw")
    assert not assessment(position, "knock", "Qc").is_good
    assert assessment(with_points(position, 99, 99), "knock", "Qc").cost == 0


def test_forced_plays_and_the_clocks_are_no_choices():
    offer, forced = (seat_view(p, 0) for p in (dealt(), played(dealt(), "pass, pass")))
    assert is_a_choice(offer, Move(Action.PASS, 0))
    assert not is_a_choice(offer, Move(Action.PASS, 0, by_clock=True))
    assert not is_a_choice(forced, Move(Action.DRAW_STOCK, 0))


def test_marks_fall_from_100_as_the_cost_grows():
    earned = [marks([cost]) for cost in (0, 1, 5, 40)]
    assert earned[0] == 100
    assert all(more > less > 0 for more, less in pairwise(earned))


@pytest.mark.parametrize("fault", Fault)
def test_every_fault_has_a_sentence_and_a_place_on_the_strategy_page(fault, strategy_page):
    one = assessment(GIN_AT_HAND, "discard", "5h")
    finding = one.finding._replace(fault=fault, plan=Plan(0, False, (40, 40), (20, 20), (5, 5)))
    one = replace(one, upcard=parse_card("Kd"), finding=finding)
    sentence = word_reason(one)
    cards = (card_label(parse_card(name)) for name in ("5h", "2c", "Kd"))
    assert any(card in sentence for card in cards)
    assert "promise" not in sentence
    assert f'id="{HABITS[one.finding.kind].kind}"' in strategy_page


@pytest.fixture(scope="module")
def strategy_page():
    return (ROOT / "templates/learn/strategy.html").read_text("utf-8")
