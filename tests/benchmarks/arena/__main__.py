"""Plays the club's standing contests, or one of your own. Exits 1 if a goal is missed."""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, median, quantiles

from rich.console import Console
from rich.progress import track
from rich.table import Table

from tests.benchmarks.arena.contest import PLAYERS, Contest, Pair, interval, play_pair

CONTESTS = (
    Contest("expert", "openspiel", 1000, goal=0.75, compiled=True),
    Contest("expert", "thrifty", 6000, compiled=True),
    Contest("expert", "patient", 6000, goal=0.56, compiled=True),
    Contest("expert", "regular", 6000, goal=0.75, compiled=True),
    Contest("expert", "openspiel", 4000, target=1, goal=0.53, compiled=True),
    Contest("expert", "regular", 1000, goal=0.75, hands_at_once=5, compiled=True),
    Contest("regular", "novice", 6000, goal=0.60, compiled=True),
    Contest("follower", "regular", 1000, goal=0.60),
    Contest("expert", "regular", 30),  # for its times
)
MOST_MEAN_MS, MOST_P99_MS = 10, 50
NAMES = f"{', '.join(PLAYERS)} or a file of weights"
MOST_TURNS, FAIR_START = 35, 0.03  # with five hands at once: the median, and the starter's edge


def arguments() -> tuple[tuple[Contest, ...], str, int]:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.arena", description=__doc__)
    parser.add_argument("--play", nargs=2, metavar="PLAYER", help=f"two of {NAMES}")
    parser.add_argument("--plain", action="store_true", help="with --play: compile nothing")
    parser.add_argument("--matches", type=int, default=2000, help="with --play")
    parser.add_argument("--target", type=int, default=100, help="with --play")
    parser.add_argument("--hands", type=int, choices=range(1, 9), default=1, help="with --play")
    parser.add_argument("--seed", default="report", help="use any other while you tune")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes play")
    args = parser.parse_args()
    if args.matches < 4 or args.matches % 2:
        parser.error("--matches must be even and at least 4, since they are played in pairs")
    if args.target < 1 or args.jobs < 1:
        parser.error("--target and --jobs must be at least 1")
    for name in args.play or ():
        if name not in PLAYERS and not (name.endswith(".py") and Path(name).is_file()):
            parser.error(f"{name} is not one of {NAMES}")
        if name not in PLAYERS and args.plain:
            parser.error("--plain plays only the shipped weights")
    if "openspiel" in (args.play or PLAYERS) and find_spec("pyspiel") is None:
        parser.error("OpenSpiel is missing: pip install -r tests/benchmarks/requirements.txt")
    if args.play is None:
        return CONTESTS, args.seed, args.jobs
    player, opponent = args.play
    contest = Contest(player, opponent, args.matches, args.target, None, args.hands, not args.plain)
    return (contest,), args.seed, args.jobs


def play(contest: Contest, seed: str, jobs: int) -> list[Pair]:
    if contest.compiled and contest.hands_at_once == 1:
        from tests.benchmarks.arena.compiled import shares_won, style_of

        if None not in map(style_of, contest[:2]):
            shares = shares_won(*contest[:2], contest.matches // 2, contest.target, f"arena {seed}")
            return [Pair(share, [], [], 0.5) for share in shares]
    seeds = [f"arena {seed} {contest.target} {pair}" for pair in range(contest.matches // 2)]
    title = f"{contest.player} against {contest.opponent}, to {contest.target}"
    with Pool(jobs) as pool:
        pairs = pool.imap(partial(play_pair, contest), seeds, chunksize=4)
        return list(track(pairs, title, len(seeds), console=Console(stderr=True), transient=True))


def main() -> int:
    contests, seed, jobs = arguments()
    table = Table("Player", "Against", "Matches", "To", "Hands", "Won", "95% interval", "Goal")
    notes = []
    milliseconds: list[float] = []
    missed = False
    for contest in contests:
        pairs = play(contest, seed, jobs)
        shares = [pair.share_won for pair in pairs]
        low, high = interval(shares)
        table.add_row(
            *map(str, (contest.player, contest.opponent, contest.matches, contest.target)),
            str(contest.hands_at_once),
            f"{fmean(shares):.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{contest.goal:.0%}" if contest.goal else "",
        )
        missed |= fmean(shares) < (contest.goal or 0)
        if contest.hands_at_once == 5:
            turns = median(count for pair in pairs for count in pair.turns)
            starter = fmean(pair.starter_won for pair in pairs)
            notes.append(f"Five hands at once: median {turns:g} turns, starter won {starter:.1%}")
            missed |= bool(contest.goal) and (turns > MOST_TURNS or abs(starter - 0.5) > FAIR_START)
        if contest.player == "expert" and not contest.compiled:
            milliseconds += [1000 * seconds for pair in pairs for seconds in pair.seconds]
    Console(width=100).print(table, *notes, sep="\n")
    if milliseconds:
        mean, p99 = fmean(milliseconds), quantiles(milliseconds, n=100)[-1]
        count = len(milliseconds)
        print(f"Processor time of {count:,} expert decisions: mean {mean:.2f} ms, p99 {p99:.2f} ms")
        missed |= mean > MOST_MEAN_MS or p99 > MOST_P99_MS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
