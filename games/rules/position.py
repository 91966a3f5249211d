"""A whole match, as the fold of its entries."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from games.rules.entries import Action, Deal, Entry, Extension, Move, Seat
from games.rules.hand import Hand, Phase, deal_hand, play, with_seat
from games.rules.refusal import Refusal
from games.rules.score import Sheet, blank_sheet, score_hand
from games.rules.variants import Rules


class Ending(StrEnum):
    SCORE = "score"
    RESIGNATION = "resignation"
    TIME = "time"


class Attendance(NamedTuple):
    """How one seat has kept to the clock."""

    has_played: bool = False
    turns_made: int = 0
    turns_missed: int = 0
    missed_last: bool = False

    def after_turn(self, *, missed: bool) -> "Attendance":
        made = self.turns_made + (not missed)
        return Attendance(self.has_played, made, self.turns_missed + missed, missed)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    sheet: Sheet
    hand: Hand | None = None
    attendance: tuple[Attendance, Attendance] = (Attendance(), Attendance())
    ended_by: Ending | None = None
    winner: Seat | None = None

    @property
    def turn(self) -> Seat | None:
        """Whose play is awaited: nobody's between hands, or after the end."""
        if self.ended_by or self.hand is None or self.hand.phase is Phase.OVER:
            return None
        return self.hand.turn

    @property
    def awaits_deal(self) -> bool:
        return self.ended_by is None and self.turn is None

    @property
    def next_dealer(self) -> Seat | None:
        """None before the first deal, which either seat may make."""
        if self.hand is None:
            return None
        return 1 - self.hand.dealer if self.hand.showdown else self.hand.dealer


def start(rules: Rules) -> Position:
    return Position(rules, blank_sheet(rules))


def apply(position: Position, entry: Entry) -> Position:
    """The position after one more entry. Raises `Refusal` if the rules do not allow it."""
    if position.ended_by:
        raise Refusal("match_over")
    if isinstance(entry, Extension):
        return position
    if isinstance(entry, Deal):
        return _deal(position, entry)
    if entry.action is Action.RESIGN:
        return replace(position, ended_by=Ending.RESIGNATION, winner=1 - entry.seat)
    if position.hand is None or position.turn is None:
        raise Refusal("deal_first")
    if entry.seat != position.turn:
        raise Refusal("not_your_turn")
    if entry.action is Action.TIMEOUT:
        return _time_out(position, entry.seat)
    return _play(position, play(position.hand, entry, position.rules), entry)


def _deal(position: Position, deal: Deal) -> Position:
    if not position.awaits_deal:
        raise Refusal("hand_not_over")
    if position.next_dealer not in (None, deal.dealer):
        raise Refusal("wrong_dealer", seat=1 - deal.dealer)
    return replace(position, hand=deal_hand(deal))


def _time_out(position: Position, seat: Seat) -> Position:
    record = position.attendance[seat]
    return replace(
        position,
        attendance=with_seat(position.attendance, seat, record.after_turn(missed=True)),
        ended_by=Ending.TIME,
        winner=1 - seat if record.has_played else None,
    )


def _play(position: Position, hand: Hand, move: Move) -> Position:
    record = position.attendance[move.seat]._replace(has_played=True)
    if hand.phase is not Phase.DISCARD:
        record = record.after_turn(missed=move.by_clock)
    sheet = position.sheet
    if hand.phase is Phase.OVER:
        sheet = score_hand(sheet, hand, position.rules)
    winner = sheet.winner
    attendance = with_seat(position.attendance, move.seat, record)
    ended_by = None if winner is None else Ending.SCORE
    return Position(position.rules, sheet, hand, attendance, ended_by, winner)
