"""When a turn really ends. Pages, the API, notices, moves and the sweep all ask here."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from games.models import Absence, Match
from games.rules.entries import Seat
from games.terms import OnTimeout
from ginclub.state.uptime import Span, Uptime

REMINDER_SHARE = 0.8


def elapsed_at(start: datetime, length: timedelta, pauses: Iterable[Span]) -> datetime:
    """When `length` has passed outside all the pauses. Where they overlap, they count once."""
    moment = start
    for pause in sorted(pauses):
        if pause.start >= moment + length:
            break
        if pause.end > moment:
            length -= max(pause.start - moment, timedelta())
            moment = pause.end
    return moment + length


def time_within(spans: Iterable[Span], start: datetime, end: datetime) -> timedelta:
    overlaps = (min(span.end, end) - max(span.start, start) for span in spans)
    return sum((overlap for overlap in overlaps if overlap > timedelta()), timedelta())


class Timekeeper:
    """Deadlines as they stand at one moment, in a few queries for any number of matches."""

    def __init__(self, matches: Iterable[Match] = ()) -> None:
        self.uptime = Uptime()
        self.now = self.uptime.now
        self._absences: dict[int, list[Span]] = {}
        running = [match for match in matches if match.is_running]
        self._load_absences({player for match in running if (player := _maybe_away(match))})
        if running:
            self.uptime.outages_since(min(_turn_start(match) for match in running))

    def deadline(self, match: Match) -> datetime:
        """The moment that a player must keep to."""
        return self.stage_end(match) or self.turn_end(match)

    def turn_end(self, match: Match) -> datetime:
        """The stored deadline, and whatever has not yet been credited to it."""
        assert match.deadline
        return match.closes_at or max(match.deadline, self.after(match, share=1))

    def stage_end(self, match: Match) -> datetime | None:
        """When the match stops counting in its championship, if that is still to come this turn."""
        if not (match.strict_clock and match.counts_until):
            return None
        outages = self.uptime.outages_since(match.started_at)
        end = elapsed_at(match.started_at, match.counts_until - match.started_at, outages)
        return end if self.now < end < self.turn_end(match) else None

    def reminder_time(self, match: Match) -> datetime:
        if end := self.stage_end(match):
            return _turn_start(match) + (end - _turn_start(match)) * REMINDER_SHARE
        return self.after(match, share=REMINDER_SHARE)

    def after(self, match: Match, *, share: float, more: timedelta = timedelta()) -> datetime:
        assert match.allowance
        pauses = [*self.outages(match), *self.absences(match)]
        return elapsed_at(_turn_start(match), match.allowance * share + more, pauses)

    def outages(self, match: Match) -> list[Span]:
        return self.uptime.outages_since(_turn_start(match))

    def absences(self, match: Match) -> list[Span]:
        """Those of the player on turn, if they count in this match."""
        player_id = _maybe_away(match)
        if player_id is None:
            return []
        self._load_absences({player_id})
        return self._absences[player_id]

    def _load_absences(self, player_ids: set[int]) -> None:
        if missing := player_ids - self._absences.keys():
            found = defaultdict(list)
            for absence in Absence.objects.filter(player__in=missing):
                found[absence.player_id].append(Span(absence.start, absence.end))
            self._absences |= {player_id: found[player_id] for player_id in missing}


def miss_aborts(match: Match, seat: Seat) -> bool:
    return not (match.position.attendance[seat].has_played or match.in_championship)


def miss_loses(match: Match) -> bool:
    """Whether missing this turn would lose the match, and not only the turn."""
    return match.on_timeout == OnTimeout.FORFEIT or match.position.on_last_chance


def _turn_start(match: Match) -> datetime:
    assert match.turn_started_at
    return match.turn_started_at


def _maybe_away(match: Match) -> int | None:
    player = match.player_at(match.turn) if match.covers_absence else None
    if player and player.away_until and player.away_until > _turn_start(match):
        return player.pk
    return None
