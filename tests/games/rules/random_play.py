"""Matches of random legal play, under every variant."""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.rules.cards import DECK
from games.rules.deadwood import best_discard
from games.rules.entries import Action, Deal
from games.rules.position import apply, start
from games.rules.variants import Rules, Variant
from games.rules.view import legal_moves, seat_view

seeds = st.integers(0, 2**32)
any_rules = st.builds(
    Rules,
    target=st.sampled_from([1, 30, 100, 500]),
    variant=st.sampled_from(Variant),
    double_spades=st.booleans(),
    big_gin_bonus=st.sampled_from([0, 31]),
    streak_bonus=st.sampled_from([0, 10]),
    hands_at_once=st.sampled_from([1, 1, 2, 3, 5, 8]),
)


def seeded(examples):
    """The same examples in every run, however slow the machine."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def crowded_deck(rng):
    """Dealt from a few neighbouring ranks, so that melds overlap and knocks come soon."""
    low = rng.randrange(8)
    return tuple(sorted(rng.sample(DECK, 52), key=lambda card: not low <= card % 13 < low + 6))


def random_match(rules, seed, entries=120):
    """Each entry with the position that it leads to."""
    rng, position = random.Random(seed), start(rules)
    for _ in range(entries):
        if position.ended_by:
            return
        if position.awaits_deal:
            dealer = rng.randrange(2) if position.next_dealer is None else position.next_dealer
            entry = Deal(dealer, crowded_deck(rng))
        else:
            entry = _plausible_move(seat_view(position, position.turn), rng)
        position = apply(position, entry)
        yield entry, position


def _plausible_move(view, rng):
    moves = legal_moves(view)
    if moves[0].action is Action.DISCARD and rng.random() < 0.8:
        best = best_discard(view.held, view.locked)
        moves = [move for move in moves if move.card in (best, None)]
    return rng.choice(moves)
