"""A showdown's arithmetic and the score sheet, with the reader's own side first."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.pages.misses import listed
from games.rules.entries import Seat
from games.rules.hand import LAST_STOCK, Hand
from games.rules.position import Position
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


def tell_games_reached(line: Line, rules: Rules) -> list[str]:
    """Which of Hollywood's games a hand's points went into."""
    if rules.game_count == 1 or not line.games:
        return []
    if len(line.games) == 1:
        return [_("They count in game %(number)d.") % {"number": line.games[0] + 1}]
    return [_("They count in games %(numbers)s.") % {"numbers": listed(n + 1 for n in line.games)}]


def tell_standing(position: Position, seat: Seat) -> str:
    """What the figures do not say: that the match is decided, or that its end dropped hands."""
    if position.ended_by:
        return _tell_dropped(position) if position.rules.hands_at_once > 1 else ""
    winners = [game.winner for game in position.sheet.games]
    if winners.count(seat) > 1:
        return _("You have won two games of three. Play out the last, and the match is yours.")
    if winners.count(1 - seat) > 1:
        return _("Your opponent has two games of three, which decides the match. One is left.")
    return ""


def _tell_dropped(position: Position) -> str:
    dropped = [n for n in range(1, position.hands_dealt + 1) if n not in position.sheet.numbers]
    if len(dropped) > 1:
        sentence = _("Hands %(numbers)s were still open when the match ended, and do not count.")
    else:
        sentence = _("Hand %(numbers)s was still open when the match ended, and does not count.")
    return sentence % {"numbers": listed(dropped)}


class GameScore(NamedTuple):
    own: int
    other: int
    outcome: str  # once the game is closed


def game_scores(sheet: Sheet, seat: Seat) -> list[GameScore]:
    outcomes = {seat: pgettext("game", "won"), 1 - seat: pgettext("game", "lost"), None: ""}
    return [GameScore(g.points[seat], g.points[1 - seat], outcomes[g.winner]) for g in sheet.games]


def games_won(sheet: Sheet, seat: Seat) -> str:
    winners = [game.winner for game in sheet.games]
    return f"{winners.count(seat)}:{winners.count(1 - seat)}"


def sheet_context(position: Position, seat: Seat) -> dict[str, Any]:
    """Each of Hollywood's games has a page of its own, like a whole match."""
    sheet, games = position.sheet, game_scores(position.sheet, seat)
    return {
        "games": games,
        "lines": sheet.lines,
        "pages": [_page(sheet, n, seat) | {"score": score} for n, score in enumerate(games)],
        "standing": tell_standing(position, seat),
    }


def _page(sheet: Sheet, index: int, seat: Seat) -> dict[str, Any]:
    game, seats = sheet.games[index], (seat, 1 - seat)
    # A void hand is in no game, and stands on the first page.
    lines = [
        (str(number), line.result, [str(line.points) * (line.winner == s) for s in seats])
        for number, line in zip(sheet.numbers, sheet.lines, strict=True)
        if index in (line.games or (0,))
    ]
    # Resignation and time bring no bonuses, though a Hollywood game closed earlier keeps its own.
    if game.winner is None or game.totals is None:
        return {"lines": lines}
    is_shutout = game.game_bonus(game.winner) == SHUTOUT_BONUS
    label = _("Game bonus, for a shutout") if is_shutout else _("Game bonus")
    bonuses = [
        (label, [game.game_bonus(s) for s in seats]),
        (_("Hands won, 25 each"), [game.hand_bonus(s) for s in seats]),
    ]
    return {"lines": lines, "bonuses": bonuses, "totals": [game.totals[s] for s in seats]}
