"""Exits 1 unless the coach's accuracy ranks players in order, and its luck averages to nothing."""

import argparse
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, pairwise
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from games.bots.mistakes import Opponent
from games.coach.judging.assessments import Assessment, is_a_choice, judge, marks
from games.coach.judging.luck import luck_of_deal, luck_of_draw
from games.rules.entries import Action, Move
from games.rules.position import Position
from games.rules.variants import Rules
from games.rules.view import SeatView, seat_view
from games.training.matches import play_match
from tests.benchmarks.arena.contest import player_named

RANKED = ("random", "novice", "regular", "expert")
OPPONENTS = (Opponent.REGULAR, Opponent.NOVICE)


class Choice(NamedTuple):
    position: Position
    move: Move
    opponent: Opponent


def hands_of(name: str, seed: str) -> Iterator[list[Choice]]:
    """Seat 0's plays in one ended hand after another, against each opponent in turn."""
    player, made = player_named(name), []

    def watched(view: SeatView, rng: random.Random) -> Move:
        made.append(player(view, rng))
        return made[-1]

    for match in count():
        opponent, hand = OPPONENTS[match % len(OPPONENTS)], []
        players = [watched, player_named(opponent)]
        for before, after in pairwise(play_match(players, Rules(), f"{seed} {match}")):
            if made:
                hand.append(Choice(before, made.pop(), opponent))
            if after.turn is None and hand:
                yield hand
                hand = []


def assessment_of(choice: Choice) -> Assessment | None:
    view = seat_view(choice.position, 0)
    return judge(view, choice.move, choice.opponent) if is_a_choice(view, choice.move) else None


def margin(values: list[float]) -> float:
    return 1.96 * stdev(values) / sqrt(len(values)) if values[1:] else float("inf")


def luck_in(hand: list[Choice]) -> float:
    first = seat_view(hand[0].position, 0)  # the opponent may have played since the deal
    luck = luck_of_deal(replace(first, pile=(first.first_upcard,), stock=31, steps=()))
    for position, move, _opponent in hand:
        if move.action is Action.DRAW_STOCK and position.hand:
            luck += luck_of_draw(seat_view(position, 0), position.hand.stock[0])
    return luck


def prove_accounts(hands: int, seed: str) -> tuple[Table, bool]:
    table = Table("Player", "Hands", "Accuracy", "Cost a hand", "Luck a hand", "95% margin")
    accuracies, is_even = [], True
    for name in RANKED:
        played = list(islice(hands_of(name, f"accounts {seed} {name}"), hands))
        costs = [v.cost for hand in played for v in map(assessment_of, hand) if v]
        luck = [luck_in(hand) for hand in played]
        accuracies.append(marks(costs) / len(costs))
        is_even &= abs(fmean(luck)) <= margin(luck)
        figures = (accuracies[-1], sum(costs) / hands, fmean(luck), margin(luck))
        table.add_row(name, str(hands), *(f"{figure:.1f}" for figure in figures))
    return table, is_even and accuracies == sorted(set(accuracies))


def main() -> int:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--hands", type=int, default=200, help="of each player, for the accuracy")
    parser.add_argument("--seed", default="report", help="use any other while you tune")
    args = parser.parse_args()
    if args.hands < 1:
        parser.error("--hands must be at least 1")
    accounts, hold = prove_accounts(args.hands, args.seed)
    Console().print(accounts)
    return int(not hold)


if __name__ == "__main__":
    sys.exit(main())
