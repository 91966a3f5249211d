"""Holds the coach to its claims. Exits 1 if a cost, the accuracy or the luck is not borne out."""

import argparse
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice, pairwise
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from games.bots import expert
from games.bots.weights import NETWORKS
from games.coach.judging.assessments import Assessment, Grade, is_a_choice, judge, marks
from games.coach.judging.luck import luck_of_deal, luck_of_draw
from games.rules.entries import Action, Move
from games.rules.position import Position, apply
from games.rules.variants import Rules
from games.rules.view import SeatView, seat_view
from games.training.matches import Player, play_match
from tests.benchmarks.arena.contest import player_named

RANKED = ("random", "novice", "regular", "expert")
PUPILS = ("novice", "thrifty", "regular", "random")  # whose mistakes are played out
OPPONENTS = ("regular", "thrifty", "expert")
MARKED = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


class Choice(NamedTuple):
    position: Position
    move: Move
    opponent: Player


def hands_of(name: str, seed: str) -> Iterator[list[Choice]]:
    """Seat 0's plays in one ended hand after another, against each opponent in turn."""
    player, made = player_named(name), []

    def watched(view: SeatView, rng: random.Random) -> Move:
        made.append(player(view, rng))
        return made[-1]

    for match in count():
        opponent, hand = player_named(OPPONENTS[match % len(OPPONENTS)]), []
        for before, after in pairwise(play_match([watched, opponent], Rules(), f"{seed} {match}")):
            if made:
                hand.append(Choice(before, made.pop(), opponent))
            if after.turn is None and hand:
                yield hand
                hand = []


def assessment_of(choice: Choice) -> Assessment | None:
    view = seat_view(choice.position, 0)
    return judge(view, choice.move) if is_a_choice(view, choice.move) else None


def play_out(position: Position, move: Move, opponent: Player, seed: str) -> int:
    """Seat 0's points from the hand, if it makes this play and the expert makes its others."""
    rng, position = random.Random(seed), apply(position, move)
    while position.turn is not None:
        view = seat_view(position, position.turn)
        position = apply(
            position, opponent(view, rng) if view.seat else expert.play(view, NETWORKS)
        )
    line = position.sheet.lines[-1]
    return -line.points if line.winner else line.points


def loss_of(choice: Choice, better: Move, samples: int, rng: random.Random) -> float:
    """The opponent's real hand is a fair sample, given all that the seat saw. So is any stock."""
    hand, losses = choice.position.hand, []
    assert hand is not None
    for _ in range(samples):
        stock, seed = tuple(rng.sample(hand.stock, len(hand.stock))), str(rng.random())
        position = replace(choice.position, hand=replace(hand, stock=stock))
        best, made = (play_out(position, m, choice.opponent, seed) for m in (better, choice.move))
        losses.append(best - made)
    return fmean(losses)


def mistakes(name: str, seed: str) -> Iterator[tuple[Choice, Assessment]]:
    for hand in hands_of(name, f"mistakes {seed} {name}"):
        for choice in hand:
            if (assessment := assessment_of(choice)) and not assessment.is_good:
                yield choice, assessment


def margin(values: list[float]) -> float:
    return 1.96 * stdev(values) / sqrt(len(values)) if values[1:] else float("inf")


def prove_costs(plays: int, samples: int, seed: str) -> tuple[Table, bool]:
    rng, claims = random.Random(seed), defaultdict(list)
    for name in PUPILS:
        for choice, assessment in islice(mistakes(name, seed), plays // len(PUPILS)):
            assert assessment.better
            claim = assessment.cost, loss_of(choice, assessment.better, samples, rng)
            for group in (assessment.grade, f"by {name}", "all"):
                claims[group].append(claim)
    table, losses = Table("Marked plays", "Count", "Mean cost", "Mean loss", "95% margin"), {}
    for group in filter(claims.get, (*MARKED, *(f"by {name}" for name in PUPILS), "all")):
        costs, lost = map(list, zip(*claims[group], strict=True))
        losses[group] = fmean(lost)
        figures = (f"{figure:.2f}" for figure in (fmean(costs), fmean(lost), margin(lost)))
        table.add_row(group, str(len(costs)), *figures)
    claimed = fmean(cost for cost, _loss in claims["all"])
    by_grade = [losses.get(grade, 0.0) for grade in MARKED]
    return table, claimed / 2 <= losses["all"] <= 2 * claimed and by_grade == sorted(by_grade)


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
    parser.add_argument("--plays", type=int, default=4000, help="how many marked plays")
    parser.add_argument("--samples", type=int, default=4, help="of hidden cards, for each")
    parser.add_argument("--hands", type=int, default=400, help="of each player, for the accuracy")
    parser.add_argument("--seed", default="report", help="use any other while you tune")
    args = parser.parse_args()
    if args.plays < len(PUPILS) or min(args.samples, args.hands) < 1:
        parser.error(f"--plays must be at least {len(PUPILS)}, and the other sizes at least 1")
    costs, costs_hold = prove_costs(args.plays, args.samples, args.seed)
    accounts, accounts_hold = prove_accounts(args.hands, args.seed)
    Console().print(costs, accounts)
    return int(not (costs_hold and accounts_hold))


if __name__ == "__main__":
    sys.exit(main())
