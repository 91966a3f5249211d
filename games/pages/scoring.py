"""A showdown's arithmetic and the score sheet, with the reader's own side first."""

from typing import Any

from django.utils.translation import gettext as _

from games.log import history
from games.models import Match
from games.rules.entries import Seat
from games.rules.hand import Hand, spreads
from games.rules.score import Line
from games.rules.showdown import Result
from games.rules.variants import Rules
from games.wording import narration
from games.wording.labels import seat_name


def showdown_context(match: Match, seat: Seat, number: int) -> dict[str, Any]:
    [hand] = history.finished_hands(match, number)
    line = match.position.sheet.lines[number - 1]
    knocker = hand.turn if hand.showdown else None
    sides = [
        {"name": _("You") if s == seat else seat_name(match, s), "spread": spreads(hand)[s]}
        | {"knocked": s == knocker}
        for s in (1 - seat, seat)
    ]
    return {
        "number": number,
        "line": line,
        "headline": narration.tell_hand(match, seat, line),
        "sides": sides,
        "knock_card": hand.knock_card,
        "arithmetic": arithmetic(hand, line, match.position.rules),
    }


def arithmetic(hand: Hand, line: Line, rules: Rules) -> str:
    shown = hand.showdown
    if shown is None:
        if len(hand.stock) <= 2:
            return _("Only two cards were left in the stock.")
        return _("Twenty turns went by without a draw from the stock.")
    high, low = sorted((shown.knocker.deadwood, shown.defender.deadwood), reverse=True)
    text = {
        Result.KNOCK: _("Deadwood %(high)d − %(low)d"),
        Result.UNDERCUT: _("Deadwood %(high)d − %(low)d + %(bonus)d for the undercut"),
        Result.GIN: _("Deadwood %(high)d + %(bonus)d for gin"),
        Result.BIG_GIN: _("Deadwood %(high)d + %(bonus)d for big gin"),
    }[shown.result] % {"high": high, "low": low, "bonus": shown.bonus}
    multiplier = rules.multiplier(hand.first_upcard)
    if multiplier > 1:
        text = _("(%(sum)s) × 2 for the spade") % {"sum": text}
    if streak := line.points - shown.points * multiplier:
        text = _("%(sum)s + %(bonus)d for the streak") % {"sum": text, "bonus": streak}
    return f"{text} = {line.points}"


def sheet_context(match: Match, seat: Seat) -> dict[str, Any]:
    sheet = match.position.sheet
    columns = [(n, game, s) for n, game in enumerate(sheet.games) for s in (seat, 1 - seat)]
    closed = [game.winner is not None for _n, game, _s in columns]
    # Resignation and time bring no bonuses, though a Hollywood game closed earlier keeps its own.
    bonuses = [
        (_("Game bonus"), [game.game_bonus(s) for _n, game, s in columns]),
        (_("Hands won, 25 each"), [game.hand_bonus(s) for _n, game, s in columns]),
    ]
    return {
        "games": sheet.games,
        "names": [_("You") if s == seat else seat_name(match, s) for _n, _game, s in columns],
        "lines": [
            (
                line,
                [
                    line.points if line.winner == s and n in line.games else 0
                    for n, _g, s in columns
                ],
            )
            for line in sheet.lines
        ],
        "points": [game.points[s] for _n, game, s in columns],
        "bonuses": [
            (label, [cell * shown for cell, shown in zip(cells, closed, strict=True)])
            for label, cells in bonuses
            if any(closed)
        ],
        "totals": [(game.totals or game.points)[s] for _n, game, s in columns],
    }
