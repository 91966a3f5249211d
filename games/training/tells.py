"""Learning to read an opponent, from matches in which both hands can be seen."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from games.bots.evidence import Evidence
from games.bots.network import Features, Network
from games.bots.reading import chances_held, signs_of_holding, signs_of_want
from games.bots.regular import melds_with
from games.rules.cards import Card, Cards, cards_in
from games.rules.entries import Action
from games.rules.hand import Phase
from games.rules.view import SeatView, seat_view
from games.training.descent import Trainee
from games.training.matches import play_match
from games.training.sparring import STRONG, pick_match

HOLDING_UNITS, WANTING_UNITS = 10, 8

Glimpse = tuple[SeatView, Cards, Card]  # a view, the opponent's hand and their next discard


def glimpses(seed: str) -> Iterator[Glimpse]:
    (first, rules), (second, _) = pick_match(seed, STRONG), pick_match(f"{seed} second", STRONG)
    rules = replace(rules, hands_at_once=1)  # so that each turn follows the one before
    turns = [
        (position, after.hand)
        for position, after in pairwise(play_match([first, second], rules, seed))
        if position.hand and position.hand.phase is Phase.DISCARD
    ]
    for (position, ours), (_, theirs) in pairwise(turns):
        if ours and theirs and ours.phase is not Phase.OVER:
            last = theirs.steps[-1]
            if last.action is Action.DISCARD:
                yield seat_view(position, 1 - last.seat), ours.held[last.seat], last.card


def fit_holding(seen: list[Glimpse], rng: np.random.Generator) -> Network:
    def examples() -> Iterator[tuple[Features, Features]]:
        for view, theirs, discard in seen:
            evidence = Evidence(view)
            for card in cards_in(view.unseen):
                yield signs_of_holding(evidence, card), (theirs >> card & 1, card == discard)

    return _fit(examples(), HOLDING_UNITS, rng)


def fit_wanting(seen: list[Glimpse], holding: Network, rng: np.random.Generator) -> Network:
    def examples() -> Iterator[tuple[Features, Features]]:
        for view, theirs, _ in seen:
            evidence = Evidence(view)
            held, _ = chances_held(evidence, holding)
            for card in cards_in(view.held):
                yield signs_of_want(evidence, held, card), (melds_with(theirs, card),)

    return _fit(examples(), WANTING_UNITS, rng)


def _fit(
    examples: Iterable[tuple[Features, Features]], units: int, rng: np.random.Generator
) -> Network:
    features, targets = (np.array(rows, np.float32) for rows in zip(*examples, strict=True))
    trainee = Trainee([features.shape[1], units, targets.shape[1]], rng)
    trainee.fit(features, targets, steps=40_000, rate=0.01)
    return trainee.network()
