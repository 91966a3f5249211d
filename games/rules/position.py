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
    # The one to be played next. While a deal is awaited, the one that just ended or was just dealt.
    hand: Hand | None = None
    attendance: tuple[Attendance, Attendance] = (Attendance(), Attendance())
    ended_by: Ending | None = None
    winner: Seat | None = None
    others: tuple[Hand, ...] = ()  # the other unfinished hands, oldest first
    turn_begun: bool = False  # the player on turn has finished their play in one of its hands

    @property
    def turn(self) -> Seat | None:
        """Whose play is awaited: nobody's while a deal is, or after the end."""
        if self.ended_by or self.hand is None or self.awaits_deal:
            return None
        return self.hand.turn

    @property
    def awaits_deal(self) -> bool:
        return self.ended_by is None and self._unfinished < self.rules.hands_at_once

    @property
    def _unfinished(self) -> int:
        return len(self.others) + (self.hand is not None and self.hand.phase is not Phase.OVER)

    @property
    def hands_dealt(self) -> int:
        return len(self.sheet.lines) + self._unfinished

    @property
    def open_hands(self) -> tuple[Hand, ...]:
        """Oldest first. The end of the match drops them."""
        if self.ended_by or self.hand is None:
            return ()
        if self.hand.phase is Phase.OVER:
            return self.others
        return _oldest_first(self.hand, *self.others)

    @property
    def next_dealer(self) -> Seat | None:
        """None before the first deal, which either seat may make."""
        if self.hand is None:
            return None
        opening = self.awaits_deal and not self.sheet.lines
        return 1 - self.hand.dealer if self.hand.showdown or opening else self.hand.dealer

    @property
    def on_last_chance(self) -> bool:
        """Whether a miss now would be the second in a row, with nothing played in between."""
        turn = self.turn
        return turn is not None and self.attendance[turn].missed_last and not self.turn_begun

    def hand_numbered(self, number: int) -> Hand | None:
        """An unfinished hand, or the one that the last entry ended."""
        hands = (self.hand, *self.others)
        return next((hand for hand in hands if hand and hand.number == number), None)

    def number_for(self, entry: Entry) -> int:
        """The hand that this entry would belong to, as the next one."""
        if isinstance(entry, Deal) or self.hand is None:
            return self.hands_dealt + 1
        return self.hand.number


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
    if entry.action is Action.TIMEOUT and entry.no_result:
        return replace(position, ended_by=Ending.TIME)
    if entry.action is Action.TIMEOUT:
        return _time_out(position, entry.seat)
    return _play(position, play(position.hand, entry, position.rules), entry)


def _deal(position: Position, deal: Deal) -> Position:
    if not position.awaits_deal:
        raise Refusal("hand_not_over")
    if position.next_dealer not in (None, deal.dealer):
        raise Refusal("wrong_dealer", seat=1 - deal.dealer)
    hands = (*position.open_hands, deal_hand(deal, position.hands_dealt + 1))
    if len(hands) < position.rules.hands_at_once:
        return replace(position, hand=hands[-1], others=hands[:-1])
    ended = position.hand if position.sheet.lines else None
    return _with_next_hand(position, hands, ended.steps[-1].seat if ended else hands[0].turn)


def _oldest_first(*hands: Hand) -> tuple[Hand, ...]:
    return tuple(sorted(hands, key=lambda hand: hand.number))


def _with_next_hand(position: Position, hands: tuple[Hand, ...], seat: Seat) -> Position:
    """The seat keeps the turn while any hand waits for it, and plays the oldest that does."""
    following = next((hand for hand in hands if hand.turn == seat), hands[0])
    others = tuple(hand for hand in hands if hand is not following)
    return replace(position, hand=following, others=others)


def _time_out(position: Position, seat: Seat) -> Position:
    record = position.attendance[seat]
    return replace(
        position,
        attendance=with_seat(position.attendance, seat, record.after_turn(missed=True)),
        ended_by=Ending.TIME,
        winner=1 - seat if record.has_played else None,
    )


def _play(position: Position, hand: Hand, move: Move) -> Position:
    rules, sheet, others = position.rules, position.sheet, position.others
    if hand.phase is Phase.OVER:
        sheet = score_hand(sheet, hand, rules)
    winner = sheet.winner
    ended_by = None if winner is None else Ending.SCORE

    record = position.attendance[move.seat]._replace(has_played=True)
    begun = position.turn_begun or (hand.phase is not Phase.DISCARD and not move.by_clock)
    if ended_by or not _turn_goes_on(position, hand, move.seat):
        record, begun = record.after_turn(missed=move.by_clock), False
    attendance = with_seat(position.attendance, move.seat, record)

    after = Position(rules, sheet, hand, attendance, ended_by, winner, others, begun)
    if hand.phase is Phase.OVER or not others:
        return after
    return _with_next_hand(after, _oldest_first(hand, *others), move.seat)


def _turn_goes_on(position: Position, played: Hand, seat: Seat) -> bool:
    if played.phase is Phase.DISCARD or any(hand.turn == seat for hand in position.others):
        return True
    # Among several hands, the one dealt in place of this is part of the turn if it waits for them.
    its_first_player = played.dealer if played.showdown else 1 - played.dealer
    return played.phase is Phase.OVER and bool(position.others) and its_first_player == seat
