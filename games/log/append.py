"""Appending to a match's log, and folding each entry into the row that caches it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from games import signals
from games.models import ExtensionReason, LogEntry, Match, Status
from games.rules.entries import Action, Deal, Entry, Extension, Move, Seat, write_entry
from games.rules.position import apply, start
from games.rules.snapshot import write_position
from games.terms import Pace
from ginclub.state import presence
from ginclub.text.times import iso

SEATED_FIRST_TURN = 3  # limits, where the club did the seating: perhaps on a player's day away

FOLDED = (
    "version", "played_version", "snapshot", "status", "winner", "ended_at", "turn",
    "turn_version", "turn_started_at", "allowance", "gifts", "reconnects", "deadline",
    "club_player_due_at",
)  # fmt: skip


def blank(match: Match) -> Match:
    """Make a match's row that of an empty log."""
    for name in FOLDED:
        setattr(match, name, match._meta.get_field(name).get_default())  # type: ignore[union-attr]
    match.position, match.reconnects = start(match.parsed_rules), [0, 0]
    return match


def fold(match: Match, entry: Entry, data: dict[str, Any], at: datetime) -> None:
    """Bring the row up to one more entry, all but its snapshot. `audit` does the same."""
    position = match.position = apply(match.position, entry)
    match.version += 1
    if isinstance(entry, Extension):
        _fold_extension(match, data)
        return
    match.played_version = match.version
    if position.ended_by:
        match.status = Status.ABORTED if position.winner is None else Status.FINISHED
        match.winner, match.ended_at = position.winner, at
    deal_within_turn = position.awaits_deal and position.rules.hands_at_once > 1
    if position.turn != match.turn and not deal_within_turn:
        _fold_turn(match, position.turn, at, after_a_hand=isinstance(entry, Deal))


def _fold_turn(match: Match, turn: Seat | None, at: datetime, *, after_a_hand: bool) -> None:
    allowance = timedelta(seconds=match.limit)
    if after_a_hand and match.pace == Pace.LIVE and match.position.sheet.lines:
        allowance *= 1.5  # time to read the result
    if match.seated_by_club and turn is not None:
        attendance = match.position.attendance[turn]
        if not attendance.turns_made + attendance.turns_missed:
            allowance *= SEATED_FIRST_TURN
    match.turn, match.turn_version, match.turn_started_at = turn, match.version, at
    match.allowance, match.gifts = allowance, 0
    match.deadline = None if turn is None else match.closes_at or at + allowance
    match.club_player_due_at = at if match.is_club_player(turn) else None


def _fold_extension(match: Match, data: dict[str, Any]) -> None:
    assert match.deadline
    assert match.allowance
    deadline = datetime.fromisoformat(data["deadline"])
    if data["reason"] == ExtensionReason.GIFT:
        match.gifts += 1
        match.allowance += timedelta(seconds=match.limit)
    elif data["reason"] == ExtensionReason.RECONNECT:
        match.reconnects = [n + (seat == match.turn) for seat, n in enumerate(match.reconnects)]
        match.allowance += deadline - match.deadline
    match.deadline = deadline


class LogAppender:
    """Collects the entries that one transaction adds to a locked match, and writes them at once."""

    def __init__(self, match: Match, now: datetime) -> None:
        self.match, self.now = match, now
        self.rows: list[LogEntry] = []
        self._hands_before = len(match.position.sheet.lines)
        self._before = {name: getattr(match, name) for name in FOLDED}

    @property
    def turn_changed(self) -> bool:
        return bool(self.match.turn_version != self._before["turn_version"])

    def play(self, entry: Deal | Move) -> None:
        """Raises the rules' `Refusal`, and then has changed nothing."""
        number = self.match.position.number_for(entry)
        fold(self.match, entry, {}, self.now)
        hand = self.match.position.hand
        if isinstance(entry, Move) and entry.action is Action.KNOCK and hand and hand.showdown:
            # Written out, so that a later change to the default melds changes no stored match.
            entry = replace(entry, melds=hand.showdown.knocker.melds)
        self._add(write_entry(entry), number)

    def deal(self) -> None:
        """Whatever hands the rules are waiting for."""
        while self.match.position.awaits_deal:
            self.play(self.match.seed.next_deal(self.match.position))

    def extend(
        self, reason: ExtensionReason, deadline: datetime, *, by_clock: bool = False
    ) -> None:
        data = {"action": "extend", "seat": self.match.turn, "reason": reason.value}
        data |= {"deadline": iso(deadline)} | ({"by": "clock"} if by_clock else {})
        fold(self.match, Extension(), data, self.now)
        self._add(data, self.match.position.number_for(Extension()))

    def _add(self, data: dict[str, Any], hand: int) -> None:
        number = self.match.version - 1
        self.rows.append(
            LogEntry(match=self.match, number=number, hand=hand, at=self.now, data=data)
        )

    def save(self) -> None:
        if not self.rows:
            return
        match = self.match
        match.snapshot = write_position(match.position)
        if match._state.adding:
            match.save(force_insert=True)
        else:
            now = {name: getattr(match, name) for name in FOLDED}
            changed = {name: value for name, value in now.items() if value != self._before[name]}
            Match.objects.filter(pk=match.pk).update(**changed)
        LogEntry.objects.bulk_create(self.rows)
        presence.announce()
        for number in match.position.sheet.numbers[self._hands_before :]:
            signals.hand_ended.send(Match, match=match, number=number)
        if match.status != self._before["status"]:
            signals.match_ended.send(Match, match=match)
