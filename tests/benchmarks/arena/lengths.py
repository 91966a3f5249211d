"""How many turns a match takes, for each length and number of hands at once."""

import argparse
from statistics import fmean, quantiles

from rich.console import Console
from rich.table import Table

from games.rules.variants import Rules
from games.training.matches import play_match
from tests.benchmarks.arena.contest import PLAYERS, STARTER, player_named, turns_of

HANDS_AT_ONCE = (1, 3, 5, 8)


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--player", choices=PLAYERS, default="regular", help="in both seats")
    parser.add_argument("--matches", type=int, default=500, help="for each line")
    parser.add_argument("--targets", type=int, nargs="+", default=[1, 50, 100])
    parser.add_argument("--hands", type=int, nargs="+", default=HANDS_AT_ONCE)
    args = parser.parse_args()
    players = [player_named(args.player)] * 2
    table = Table("To", "Hands at once", "Median turns", "90th percentile", "The starter won")
    for target in args.targets:
        for hands in args.hands:
            ends = []
            for match in range(args.matches):
                *_, end = play_match(players, Rules(target, hands_at_once=hands), f"turns {match}")
                ends.append(end)
            deciles = quantiles(map(turns_of, ends), n=10)
            figures = (f"{figure:.0f}" for figure in (target, hands, deciles[4], deciles[8]))
            table.add_row(*figures, f"{fmean(end.winner == STARTER for end in ends):.1%}")
    Console().print(table)


if __name__ == "__main__":
    main()
