"""A hand for the coach to review."""

from unittest import mock

from games.coach import worker
from tests.harness.matches import new_match, play, stacked_deck

NORTH = "3h 4h 5h 9s 9c 9d Js Qs Ks 8c"
SOUTH = "2s 2d 2c Td Jd Qd 3c 7c 4s Ad"
BLUNDER = 4  # its number in the log


def work_out_reviews():
    with mock.patch.object(worker, "PAUSE", 0):
        worker.work_out_due_reviews()


def blundered(north, south, *, theirs=SOUTH, rest="Kc Ts Ac", **terms):
    """North draws the card for gin and breaks a meld instead. South knocks, which ends hand 1."""
    match = new_match(north, south, deck=stacked_deck(NORTH, theirs, rest), **terms)
    return play(match, "pass", "pass", "draw_stock", "discard 4h", "draw_stock", "knock 7c")


def reviewed(north, south, **terms):
    match = blundered(north, south, **terms)
    work_out_reviews()
    return match
