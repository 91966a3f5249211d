"""A showdown's arithmetic and the score sheet, with the reader's own side first."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.rules.entries import Seat
from games.rules.hand import LAST_STOCK, Hand
from games.rules.score import SHUTOUT_BONUS, Line, Sheet
from games.rules.showdown import Result
from games.rules.variants import Rules

_SUMS = {
    Result.KNOCK: gettext_lazy("Deadwood %(high)d − %(low)d = %(points)d"),
    Result.UNDERCUT: gettext_lazy(
        "Deadwood %(high)d − %(low)d + %(bonus)d for the undercut = %(points)d"
    ),
    Result.GIN: gettext_lazy("Deadwood %(high)d + %(bonus)d for gin = %(points)d"),
    Result.BIG_GIN: gettext_lazy("Deadwood %(high)d + %(bonus)d for big gin = %(points)d"),
}


def arithmetic(hand: Hand, line: Line, rules: Rules) -> list[str]:
    """A line for each step of the count."""
    shown = hand.showdown
    if shown is None:
        if len(hand.stock) <= LAST_STOCK:
            return [_("Only two cards were left in the stock.")]
        return [_("Twenty turns went by without a draw from the stock.")]
    high, low = sorted((shown.knocker.deadwood, shown.defender.deadwood), reverse=True)
    doubled = shown.points * rules.multiplier(hand.first_upcard)
    facts = {"high": high, "low": low, "bonus": shown.bonus, "points": shown.points}
    facts |= {"doubled": doubled, "streak": line.points - doubled, "total": line.points}
    steps = [str(_SUMS[shown.result])]
    if doubled != shown.points:
        steps.append(_("%(points)d × 2 for the spade = %(doubled)d"))
    if line.points != doubled:
        steps.append(_("%(doubled)d + %(streak)d for the streak = %(total)d"))
    return [step % facts for step in steps]


class GameScore(NamedTuple):
    own: int
    other: int
    outcome: str  # once the game is closed


def game_scores(sheet: Sheet, seat: Seat) -> list[GameScore]:
    outcomes = {seat: pgettext("game", "won"), 1 - seat: pgettext("game", "lost"), None: ""}
    return [GameScore(g.points[seat], g.points[1 - seat], outcomes[g.winner]) for g in sheet.games]


def sheet_context(sheet: Sheet, seat: Seat) -> dict[str, Any]:
    columns = [(n, game, s) for n, game in enumerate(sheet.games) for s in (seat, 1 - seat)]
    closed = [game.winner is not None for _n, game, _s in columns]
    won = [game.game_bonus(game.winner) for game in sheet.games if game.winner is not None]
    is_shutout = won == [SHUTOUT_BONUS]
    # Resignation and time bring no bonuses, though a Hollywood game closed earlier keeps its own.
    bonuses = [
        (
            _("Game bonus, for a shutout") if is_shutout else _("Game bonus"),
            [game.game_bonus(s) for _n, game, s in columns],
        ),
        (_("Hands won, 25 each"), [game.hand_bonus(s) for _n, game, s in columns]),
    ]

    def gains(line: Line) -> list[str]:
        return [str(line.points) * (line.winner == s and n in line.games) for n, _g, s in columns]

    return {
        "games": game_scores(sheet, seat),
        "lines": [
            (str(number), line.result, gains(line))
            for number, line in zip(sheet.numbers, sheet.lines, strict=True)
        ],
        "points": [game.points[s] for _n, game, s in columns],
        "bonuses": [
            (label, [cell * shown for cell, shown in zip(cells, closed, strict=True)])
            for label, cells in bonuses
            if any(closed)
        ],
        "totals": [(game.totals or game.points)[s] for _n, game, s in columns],
    }
