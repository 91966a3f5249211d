"""The reasons that the expert gives, checked against the cards: the hidden ones too."""

from collections import defaultdict
from statistics import fmean

import pytest

from games.bots.advice import Advice, Reason, advise
from games.bots.mistakes import Opponent
from games.bots.outs import outs_of
from games.bots.regular import melds_with
from games.play.hints import put_in_words
from games.rules.cards import cards_in, parse_card
from games.rules.deadwood import deadwood_after_discards
from games.rules.entries import Action, Move
from games.rules.melds import best_melds
from games.rules.showdown import Result, showdown
from games.rules.variants import Rules
from games.rules.view import seat_view
from games.training.matches import play_match
from tests.benchmarks.arena.contest import player_named

pytestmark = pytest.mark.slow

DESPITE_DEADWOOD = (Reason.KEEPS_CHANCES, Reason.SAFE_DISCARD, Reason.BETTER_HAND)
IN_PLACE_OF = (Reason.UPCARD_LOWERS, Reason.UPCARD_IMPROVES)
DESPITE_A_KNOCK = (Reason.HOLD_OUT, Reason.CLOSE_CALL)


@pytest.fixture(scope="module")
def given():
    """For each reason given in some matches: the view, the advice and the opponent's hand."""
    players, cases = [player_named("novice"), player_named("patient")], defaultdict(list)
    for match in range(10):
        for position in play_match(players, Rules(), f"test {match}"):
            if position.turn is not None:
                view = seat_view(position, position.turn)
                advice = advise(view, Opponent.REGULAR)
                cases[advice.reason].append((view, advice, position.hand.held[1 - view.seat]))
    return cases


@pytest.mark.parametrize("reason", [Reason.LEAST_DEADWOOD, *DESPITE_DEADWOOD, *DESPITE_A_KNOCK])
def test_a_reason_to_discard_fits_the_deadwood(given, reason):
    assert given[reason]
    for view, advice, _ in given[reason]:
        after = deadwood_after_discards(view.held, view.locked)
        least = min(after.values())
        assert (after[advice.card], after[advice.rival]) == (advice.deadwood, least)
        assert (least <= view.knock_limit) == (reason in DESPITE_A_KNOCK)
        if reason not in DESPITE_A_KNOCK:
            assert (advice.deadwood > least) == (reason in DESPITE_DEADWOOD)


def test_an_upcard_is_said_to_meld_only_if_it_does(given):
    assert {outs_of(view.held) >> view.upcard & 1 for view, *_ in given[Reason.UPCARD_MELDS]} == {1}


def test_a_card_kept_for_its_chances_leaves_more_outs(given):
    def outs(view, discard):
        kept = view.held ^ 1 << discard
        return sum(melds_with(kept, card) for card in cards_in(view.unseen))

    cases = given[Reason.KEEPS_CHANCES]
    gains = [outs(view, advice.card) - outs(view, advice.rival) for view, advice, _ in cases]
    assert fmean(gain >= 0 for gain in gains) > 0.9


def test_a_safe_discard_helps_the_opponent_less_often_than_its_rival(given):
    cases = given[Reason.SAFE_DISCARD]
    helped = sum(melds_with(theirs, advice.card) for _, advice, theirs in cases)
    assert 1.5 * helped < sum(melds_with(theirs, advice.rival) for _, advice, theirs in cases)


def test_a_knock_called_risky_is_undercut_far_more_often(given):
    undercut = defaultdict(list)
    for view, advice, theirs in given[Reason.HOLD_OUT]:
        kept = view.held ^ 1 << advice.rival
        result = showdown(kept, best_melds(kept), theirs).result
        undercut[advice.plan.risk[0] >= 25].append(result is Result.UNDERCUT)
    assert fmean(undercut[True]) > 0.25 > fmean(undercut[False])


def test_a_plan_names_every_unseen_card_that_makes_gin_and_no_other(given):
    assert {advice.plan.is_one_away for _, advice, _ in given[Reason.HOLD_OUT]} == {True, False}
    for view, advice, _ in given[Reason.HOLD_OUT]:
        kept = view.held ^ 1 << advice.card
        gins = [
            card
            for card in cards_in(view.unseen)
            if 0 in deadwood_after_discards(kept | 1 << card).values()
        ]
        assert gins == (cards_in(advice.plan.outs) if advice.plan.is_one_away else [])


@pytest.mark.parametrize("reason", sorted(set(Reason) - {Reason.HOLD_OUT}))
def test_every_reason_has_a_sentence_that_names_its_cards(reason):
    nine, king = parse_card("9h"), parse_card("Ks")
    sentence = put_in_words(Advice(Move(Action.DISCARD, 0, nine), reason, nine, 7, rival=king))
    assert ("9♥" in sentence) == (reason is not Reason.BIG_GIN)
    assert ("K♠" in sentence) == (reason in (*DESPITE_DEADWOOD, *IN_PLACE_OF))
