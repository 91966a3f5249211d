"""Times the least deadwood against OpenSpiel's, on hands from played matches.

Each side is given its own form, a mask or a list, and neither keeps a cache of hands.
"""

import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import pyspiel

from games.rules.cards import Cards, cards_in
from games.rules.deadwood import least_deadwood
from games.rules.variants import Rules
from games.training.matches import play_match
from tests.benchmarks.arena.contest import player_named
from tests.benchmarks.arena.open_spiel import SWAPPED

MATCHES = 100
ROUNDS = 7

T = TypeVar("T")


def played_hands() -> list[Cards]:
    players = [player_named("regular"), player_named("patient")]
    hands = {
        held
        for match in range(MATCHES)
        for position in play_match(players, Rules(), f"solver {match}")
        if position.hand
        for held in position.hand.held
    }
    return sorted(hands)


def microseconds(solve: Callable[[T], int], hands: Sequence[T]) -> float:
    started = time.process_time()
    for hand in hands:
        solve(hand)
    return (time.process_time() - started) / len(hands) * 1e6


def main() -> int:
    hands, failed = played_hands(), False
    for size in (10, 11):
        masks = [hand for hand in hands if hand.bit_count() == size]
        lists = [[SWAPPED[card] for card in cards_in(hand)] for hand in masks]
        peer = pyspiel.gin_rummy.GinRummyUtils(13, 4, size).min_deadwood
        differences = sum(least_deadwood(m) != peer(c) for m, c in zip(masks, lists, strict=True))
        # Taken in turns, so that a busy moment slows both sides.
        times = [
            (microseconds(least_deadwood, masks), microseconds(peer, lists)) for _ in range(ROUNDS)
        ]
        ours, theirs = map(min, zip(*times, strict=True))
        print(
            f"{len(masks):,} hands of {size}: ours {ours:.2f} µs, OpenSpiel's {theirs:.2f} µs, "
            f"ratio {ours / theirs:.2f}, {differences} answers differ"
        )
        failed |= ours > theirs or differences > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
