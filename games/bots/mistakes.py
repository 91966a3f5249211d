"""The kinds of mistake, and how far playing them out bears a forecast cost out.

That is measured by cell: an opponent, a kind of mistake and a stage of the hand.
"""

from enum import IntEnum, StrEnum

from games.bots.calibration import SCALES
from games.rules.entries import Action
from games.rules.view import SeatView

NOTABLE = 1.5  # points. A smaller gap is a close call
TURNS_A_STAGE = 3


class Opponent(StrEnum):
    """Who sits opposite, as the table shows it."""

    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"
    PERSON = "person"

    @property
    def stand_ins(self) -> "tuple[Opponent, ...]":
        """Nobody knows how a person plays, so what is said must hold against both of two styles."""
        return (Opponent.REGULAR, Opponent.EXPERT) if self is Opponent.PERSON else (self,)


class Kind(StrEnum):
    """Of mistake. Each value is also its place on the page of strategy."""

    LEAVING = "upcard"
    TAKING = "plan"
    MISSING_GIN = "gin"
    KNOCKING_LATE = "knock"
    KNOCKING_EARLY = "undercut"
    BREAKING = "melds"
    FEEDING = "pile"
    NARROWING = "open-runs"
    HOARDING = "high-cards"


class Stage(IntEnum):
    EARLY = 0
    MIDDLE = 1
    LATE = 2


def stage_of(view: SeatView) -> Stage:
    turns = sum(step[:2] == (view.seat, Action.DISCARD) for step in view.steps)
    return Stage(min(turns // TURNS_A_STAGE, Stage.LATE))


def real_gap(gap: float, kind: Kind | None, view: SeatView, opponent: Opponent) -> float | None:
    """What a forecast gap of so many points really is, or None where that has not been shown."""
    scale = None if kind is None else SCALES[opponent][kind][stage_of(view)]
    if gap < NOTABLE * view.rules.multiplier(view.first_upcard):
        return min(gap * min(1 if scale is None else scale, 1), NOTABLE - 0.1)
    return None if scale is None else gap * scale
