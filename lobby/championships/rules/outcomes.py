"""What one match is worth in its group."""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from games.rules.entries import Seat
from games.rules.position import Ending, Position


class Ground(StrEnum):
    SCORE = "score"
    RESIGNATION = "resignation"
    TIME = "time"
    NO_PLAY = "no_play"
    DATE = "date"  # as it stood
    STALLING = "stalling"


class Outcome(NamedTuple):
    ground: Ground
    points: tuple[float, float]
    differences: tuple[int, int]  # in hand points


class Conduct(NamedTuple):
    """How one seat has used a match."""

    has_played: bool = False  # themselves, and not by the clock
    used: timedelta = timedelta()
    allowed: timedelta = timedelta()  # the limits of all the turns that they have had


def hand_points(position: Position) -> tuple[int, int]:
    lines = position.sheet.lines
    host, guest = (sum(line.points for line in lines if line.winner == seat) for seat in (0, 1))
    return host, guest


def score_of(position: Position) -> tuple[int, int]:
    """What the lead goes by: points or, in Hollywood, games won."""
    if position.rules.game_count == 1:
        return hand_points(position)
    winners = [game.winner for game in position.sheet.games]
    return winners.count(0), winners.count(1)


def forfeit(ground: Ground, losers: set[Seat], target: int) -> Outcome:
    """By the full difference. Both seats may lose."""
    host, guest = (seat not in losers for seat in (0, 1))
    differences = (target if host else -target, target if guest else -target)
    return Outcome(ground, (float(host), float(guest)), differences)


def judge(position: Position, conduct: tuple[Conduct, Conduct]) -> Outcome:
    """Of a match that has ended, or of one that is still running at its stage's date."""
    target, winner = position.rules.target, position.winner
    idle = {seat for seat in (0, 1) if not conduct[seat].has_played}
    if winner is not None:
        # One who wins before their first turn is up, by a resignation say, has failed in nothing.
        if winner in idle and position.attendance[winner].turns_missed:
            return forfeit(Ground.NO_PLAY, {0, 1}, target)
        if position.ended_by is not Ending.SCORE:
            return forfeit(Ground(str(position.ended_by)), {1 - winner}, target)
    elif position.ended_by:  # one lost it on time, and the other never came
        return forfeit(Ground.NO_PLAY, {0, 1}, target)
    elif idle:
        return forfeit(Ground.NO_PLAY, idle, target)

    host, guest = hand_points(position)
    difference = max(-target, min(target, host - guest))
    ground, winner = (Ground.SCORE, winner) if position.ended_by else _at_date(position, conduct)
    if ground is Ground.STALLING:
        difference = 0
    points = (0.5, 0.5) if winner is None else (float(winner == 0), float(winner == 1))
    return Outcome(ground, points, (difference, -difference))


def _at_date(position: Position, conduct: tuple[Conduct, Conduct]) -> tuple[Ground, Seat | None]:
    host, guest = score_of(position)
    if host == guest:
        return Ground.DATE, None
    leader = int(guest > host)
    return (Ground.STALLING, None) if is_stalling(conduct, leader) else (Ground.DATE, leader)


def is_stalling(conduct: tuple[Conduct, Conduct], seat: Seat) -> bool:
    used = conduct[seat].used
    return used > 2 * conduct[1 - seat].used and used > conduct[seat].allowed / 2
