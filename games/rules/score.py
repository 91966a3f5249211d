"""The score sheet: hands won, the games that they count in, and the bonuses."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.rules.entries import Seat
from games.rules.hand import Hand, with_seat
from games.rules.showdown import Result
from games.rules.variants import Rules

GAME_BONUS = 100
SHUTOUT_BONUS = 200
HAND_BONUS = 25
STREAK_LENGTH = 3


class Line(NamedTuple):
    """One hand on the sheet."""

    result: Result
    winner: Seat | None = None
    points: int = 0
    deadwood: tuple[int, int] | None = None
    games: tuple[int, ...] = ()  # the games that its points went into


@dataclass(frozen=True, slots=True)
class Game:
    points: tuple[int, int] = (0, 0)
    hands_won: tuple[int, int] = (0, 0)
    winner: Seat | None = None

    def game_bonus(self, seat: Seat) -> int:
        if seat != self.winner:
            return 0
        return GAME_BONUS if self.hands_won[1 - seat] else SHUTOUT_BONUS

    def hand_bonus(self, seat: Seat) -> int:
        return HAND_BONUS * self.hands_won[seat]

    @property
    def totals(self) -> list[int] | None:
        if self.winner is None:
            return None
        return [self.points[s] + self.game_bonus(s) + self.hand_bonus(s) for s in (0, 1)]


@dataclass(frozen=True, slots=True)
class Sheet:
    games: tuple[Game, ...]
    lines: tuple[Line, ...] = ()  # in the order in which the hands ended
    reach: tuple[int, int] = (0, 0)  # how many of Hollywood's games each player scores in
    numbers: tuple[int, ...] = ()  # each line's hand

    def line_of(self, number: int) -> Line | None:
        """None unless that hand has ended."""
        return self.lines[self.numbers.index(number)] if number in self.numbers else None

    @property
    def winner(self) -> Seat | None:
        winners = [game.winner for game in self.games]
        if None in winners:
            return None
        return 0 if winners.count(0) > winners.count(1) else 1

    def streak(self, seat: Seat) -> int:
        """How many hands in a row this seat has just won. A void hand breaks no streak."""
        streak = 0
        for line in reversed(self.lines):
            if line.winner == 1 - seat:
                break
            streak += line.winner == seat
        return streak


def blank_sheet(rules: Rules) -> Sheet:
    return Sheet((Game(),) * rules.game_count)


def score_hand(sheet: Sheet, hand: Hand, rules: Rules) -> Sheet:
    shown = hand.showdown
    numbers = (*sheet.numbers, hand.number)
    if shown is None:
        return Sheet(sheet.games, (*sheet.lines, Line(Result.VOID)), sheet.reach, numbers)
    winner = 1 - hand.turn if shown.result is Result.UNDERCUT else hand.turn
    points = shown.points * rules.multiplier(hand.first_upcard)
    if sheet.streak(winner) + 1 >= STREAK_LENGTH:
        points += rules.streak_bonus

    still_open = [number for number, game in enumerate(sheet.games) if game.winner is None]
    reach = min(max(sheet.reach[winner], still_open[0]) + 1, len(sheet.games))
    reached = tuple(number for number in still_open if number < reach)
    games = tuple(
        _add_points(game, winner, points, rules.target) if number in reached else game
        for number, game in enumerate(sheet.games)
    )
    deadwood = with_seat((shown.defender.deadwood,) * 2, hand.turn, shown.knocker.deadwood)
    line = Line(shown.result, winner, points, deadwood, reached)
    return Sheet(games, (*sheet.lines, line), with_seat(sheet.reach, winner, reach), numbers)


def _add_points(game: Game, seat: Seat, points: int, target: int) -> Game:
    total = game.points[seat] + points
    return Game(
        with_seat(game.points, seat, total),
        with_seat(game.hands_won, seat, game.hands_won[seat] + 1),
        seat if total >= target else None,
    )


def running_scores(sheet: Sheet) -> list[list[list[int]]]:
    """For each game, both seats' points at the start and after every hand."""
    scores = [[[0, 0]] for _game in sheet.games]
    for line in sheet.lines:
        for game, pairs in enumerate(scores):
            gain = line.points if game in line.games else 0
            pairs.append([pairs[-1][seat] + gain * (seat == line.winner) for seat in (0, 1)])
    return scores


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    """`hands` and `games`, as the API and `replay --json` give them."""
    return {
        "hands": [
            {
                "number": number,
                "result": line.result.value,
                "winner": line.winner,
                "points": line.points,
                "deadwood": line.deadwood and list(line.deadwood),
            }
            for number, line in zip(sheet.numbers, sheet.lines, strict=True)
        ],
        "games": [
            {"points": list(game.points), "totals": game.totals, "winner": game.winner}
            for game in sheet.games
        ],
    }
