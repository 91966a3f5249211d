"""Sets the coach's costs beside real losses, cell by cell. Exits 1 if a marking cell fails."""

import argparse
import sys

import numpy as np
from rich.console import Console
from rich.table import Table

from games.bots.calibration import SCALES
from games.bots.mistakes import NOTABLE, Kind, Opponent, Stage
from games.bots.plans import odds
from games.bots.weights import NETWORKS
from games.training.calibration import MATCHES
from games.training.compiled.players import Style
from games.training.survey import POINT, marked, survey

# Neither the networks nor the scales were fitted against `thrifty`.
TRIALS = [
    *((opponent, Style[one.name]) for opponent in Opponent for one in opponent.stand_ins),
    (Opponent.PERSON, Style.THRIFTY),
]
ODDS = ("Gin", "Undercutting", "The knock's risk")
MOST_OUT = 0.1  # for a plan's chances


def check_cell(mistakes, scale) -> tuple[str, bool]:
    claim = marked(mistakes, scale or 1)
    loss = f"{claim.loss:.1f} ± {claim.margin:.1f}"
    if scale is None:
        return f"unmarked: {loss}", True
    holds = claim.holds if scale else claim.loss <= NOTABLE + POINT
    figures = f"{claim.cost:.1f}" if scale else "close"
    verdict = "" if holds else " FAILS"
    return f"{figures}: {loss}{verdict}" + " (few)" * (not claim.has_enough_plays), holds


def check_odds(cells, opponent) -> tuple[list[str], bool]:
    """Of the plans that the coach would give, in the lower and the upper half of each chance."""
    scales = SCALES[opponent][Kind.KNOCKING_EARLY]
    knocks = [(cells[Kind.KNOCKING_EARLY, stage], scales[stage] or 0) for stage in Stage]
    given = np.concatenate([some[some["cost"] * scale >= NOTABLE] for some, scale in knocks])
    if len(given) < 4:
        return [], True
    said = np.array([odds(row, opponent) for row in given["inputs"].tolist()])
    lines, holds = [], True
    for name, chances, outcomes in zip(ODDS, said.swapaxes(0, 1), given["odds"].T, strict=True):
        figures = []
        for half in np.array_split(chances.sum(axis=1).argsort(), 2):
            (low, high), real = chances[half].mean(axis=0), outcomes[half].mean()
            margin = 1.96 * outcomes[half].std() / len(half) ** 0.5
            figures.append(f"{low:.0%} to {high:.0%}: {real:.0%} ± {margin:.0%}")
            holds &= low - MOST_OUT <= real <= high + MOST_OUT
        lines.append(f"{name} {', '.join(figures)}")
    return lines, holds


def main() -> int:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--matches", type=int, default=MATCHES, help="against each opponent")
    parser.add_argument("--seed", default="report", help="use any other while you tune")
    args = parser.parse_args()
    styles = dict.fromkeys(style for _opponent, style in TRIALS)
    surveys = {style: survey(NETWORKS, style, args.matches, args.seed) for style in styles}
    all_hold = True
    for opponent, style in TRIALS:
        title = f"Claimed: real, against {style.name.lower()} taken for {opponent}"
        table = Table("Kind", *(stage.name.title() for stage in Stage), title=title)
        for kind in Kind:
            scales = SCALES[opponent][kind]
            row = [check_cell(surveys[style][kind, stage], scales[stage]) for stage in Stage]
            table.add_row(kind, *(text for text, _holds in row))
            all_hold &= all(holds for _text, holds in row)
        lines, holds = check_odds(surveys[style], opponent)
        all_hold &= holds
        Console(width=100).print(table, *lines, sep="\n")
    return int(not all_hold)


if __name__ == "__main__":
    sys.exit(main())
