"""A checked record as a score sheet in plain text."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import npgettext, pgettext

from games.models import ClubPlayer
from games.review.checking.records import Fault, Sound
from games.review.checking.terminal import harmless
from games.rules.entries import Seat
from games.rules.position import Ending, Position
from games.rules.score import Sheet, running_scores
from games.rules.variants import Rules, Variant
from games.wording.labels import result_label

LONGEST_NAME = 32


def write_out(number: int, checked: Sound | Fault) -> str:
    head = _("Record %(number)d") % {"number": number}
    if isinstance(checked, Fault):
        refused = _("refused") if checked.entry is None else _("refused at entry %(entry)d")
        return f"{head}: {refused % {'entry': checked.entry}}. {harmless(checked.message)}"
    names = [_name(checked.record.get("players"), seat) for seat in (0, 1)]
    position = checked.position
    proof = (
        _("Fair deal: not checked, because the record has no proof.")
        if checked.record.get("fair_deal") is None
        else _("Fair deal: checked. Every deck follows from the secret with this commitment:")
        + f"\n{checked.record['fair_deal']['commitment'].strip().lower()}"
    )
    parts = (
        f"{head}: {names[0]} — {names[1]}\n{', '.join(_terms(position.rules))}",
        _table(list(_rows(position.sheet, names))) if position.sheet.lines else "",
        f"{_outcome(position, names)}\n{proof}",
    )
    return "\n\n".join(filter(None, parts))


def _name(players: Any, seat: Seat) -> str:
    player = players[seat] if isinstance(players, list) and len(players) == 2 else None
    name = player
    if isinstance(player, dict):
        if player.get("club_player") in ClubPlayer.values:
            return _("%(level)s (club player)") % {"level": ClubPlayer(player["club_player"]).label}
        name = player.get("name")
    shown = harmless(name[:LONGEST_NAME]) if isinstance(name, str) else ""
    return shown or _("Seat %(seat)d") % {"seat": seat}


def _terms(rules: Rules) -> Iterator[str]:
    yield {
        Variant.CLASSIC: pgettext("score sheet", "Classic gin to %(target)d"),
        Variant.OKLAHOMA: pgettext("score sheet", "Oklahoma to %(target)d"),
        Variant.HOLLYWOOD: pgettext("score sheet", "Hollywood to %(target)d"),
    }[rules.variant] % {"target": rules.target}
    if (count := rules.hands_at_once) > 1:
        yield npgettext("score sheet", "%d hand at once", "%d hands at once", count) % count
    if rules.double_spades:
        yield pgettext("score sheet", "spades score double")
    if rules.big_gin_bonus:
        yield pgettext("score sheet", "big gin +%(bonus)d") % {"bonus": rules.big_gin_bonus}
    if rules.streak_bonus:
        yield pgettext("score sheet", "streak +%(bonus)d") % {"bonus": rules.streak_bonus}


def _pair(numbers: Iterable[int]) -> str:
    return "{:>3} : {:<3}".format(*numbers)


def _rows(sheet: Sheet, names: list[str]) -> Iterator[list[str]]:
    games = [pgettext("score sheet", "Game %d") % number for number in (1, 2, 3)]
    yield [
        pgettext("score sheet", "Hand"),
        pgettext("score sheet", "Won by"),
        pgettext("score sheet", "Deadwood").center(9),
        pgettext("score sheet", "Points"),
        *(
            name.center(9)
            for name in (games if sheet.games[1:] else [pgettext("score sheet", "Score")])
        ),
    ]
    scores = running_scores(sheet)
    for ended, (number, line) in enumerate(zip(sheet.numbers, sheet.lines, strict=True), 1):
        row = [f"{number:>2}. {result_label(line.result)}"]
        if line.winner is not None and line.deadwood:
            row += [names[line.winner], _pair(line.deadwood), f"{line.points:>4}"]
            row += [
                _pair(pairs[ended]) if n in line.games else "" for n, pairs in enumerate(scores)
            ]
        yield row
    if any(game.totals for game in sheet.games):
        yield []
        yield from _bonuses(sheet)


def _bonuses(sheet: Sheet) -> Iterator[list[str]]:
    labels = (
        pgettext("score sheet", "Hand points"),
        pgettext("score sheet", "Winner’s bonus"),
        pgettext("score sheet", "Bonus for hands"),
        pgettext("score sheet", "Total"),
    )
    columns = [
        [
            _pair(game.points),
            *(
                map(
                    _pair, (map(game.game_bonus, (0, 1)), map(game.hand_bonus, (0, 1)), game.totals)
                )
                if game.totals
                else [""] * 3
            ),
        ]
        for game in sheet.games
    ]
    for label, *cells in zip(labels, *columns, strict=True):
        yield [label, "", "", "", *cells]


def _table(rows: list[list[str]]) -> str:
    widths = [max(len(row[n]) for row in rows if row[n:]) for n in range(len(rows[0]))]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _outcome(position: Position, names: list[str]) -> str:
    if position.ended_by is None:
        return _("The match is not over.")
    if position.winner is None:
        return _("The match was called off: time ran out, and nobody wins.")
    sentence = {
        Ending.SCORE: _("%(winner)s wins the match."),
        Ending.RESIGNATION: _("%(winner)s wins the match: %(loser)s resigns."),
        Ending.TIME: _("%(winner)s wins the match: %(loser)s runs out of time."),
    }[position.ended_by]
    return sentence % {"winner": names[position.winner], "loser": names[1 - position.winner]}
