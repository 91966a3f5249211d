"""What the points of this hand are worth towards the match.

A result is told in bands of points, so that one forecast serves any score: a player who needs
five points gains nothing from the bands above the second.
"""

from itertools import pairwise
from math import erf, sqrt

from games.rules.score import STREAK_LENGTH
from games.rules.view import SeatView

BANDS = tuple(pairwise((0, 1, 12, 30, 80)))
WINS, LOSES = 0, len(BANDS)  # where a forecast gives the chance of scoring at all, for each side
POINTS_A_HAND = 25


def expected_points(forecast: list[float]) -> float:
    """Ours less the opponent's, before any doubling."""
    return sum(
        (high - low) * (forecast[WINS + band] - forecast[LOSES + band])
        for band, (low, high) in enumerate(BANDS)
    )


def chance_to_win(our_need: int, their_need: int) -> float:
    """The normal approximation to a race of even hands, given the points that each still needs."""
    if min(our_need, their_need) <= 0:
        return 1.0 if our_need <= 0 else 0.0
    ours, theirs = our_need / POINTS_A_HAND + 1, their_need / POINTS_A_HAND + 1
    return 0.5 + 0.5 * erf((theirs - ours) / sqrt(2 * (ours + theirs - 1)))


def stakes_of(view: SeatView) -> list[float]:
    """What filling each band adds to our chance of the match, scaled to sum to 1 in size."""
    swings = [
        _chance_after(view, sign * high) - _chance_after(view, sign * low)
        for sign in (1, -1)
        for low, high in BANDS
    ]
    size = sum(map(abs, swings))
    return [swing / size for swing in swings]


def _chance_after(view: SeatView, points: int) -> float:
    """Summed over the open games, as though the points went into all of Hollywood's."""
    rules, us, them = view.rules, view.seat, 1 - view.seat
    winner = us if points > 0 else them
    scored = abs(points) * rules.multiplier(view.first_upcard)
    if points and rules.streak_bonus and view.sheet.streak(winner) + 1 >= STREAK_LENGTH:
        scored += rules.streak_bonus
    ours, theirs = (scored, 0) if winner == us else (0, scored)
    return sum(
        chance_to_win(
            rules.target - game.points[us] - ours, rules.target - game.points[them] - theirs
        )
        for game in view.sheet.games
        if game.winner is None
    )
