"""Bringing a match's score and outcome into its group."""

from collections.abc import Iterator
from copy import copy
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.clock.deadlines import time_within
from games.clock.extensions import end_strictness
from games.log.append import blank, fold
from games.log.history import CARD_PLAYS
from games.log.lookup import find_match
from games.models import Match
from games.rules.entries import Move, Seat, read_entry
from games.rules.position import Position
from ginclub.db.batches import in_batches
from ginclub.state import presence
from ginclub.state.uptime import Uptime
from lobby.championships.models import Group, Pairing
from lobby.championships.rules.outcomes import Conduct, Ground, is_stalling, judge, score_of
from lobby.statistics.lock import lock_results


def note_change(group_id: int) -> None:
    lock_results()
    Group.objects.filter(pk=group_id).update(version=F("version") + 1)
    presence.announce()


def _undecided(match: Match) -> Pairing | None:
    return Pairing.objects.filter(match=match, ground="").select_related("group__stage").first()


def record_score(match: Match) -> None:
    """The caller holds the match's lock, which is also its pairing's."""
    if pairing := _undecided(match):
        pairing.score = score_of(match.position)
        pairing.save(update_fields=["score"])
        note_change(pairing.group_id)


def record_outcome(match: Match) -> None:
    """Of a locked match, as soon as no outage can change it.

    One that has not ended by the date counts as it stood, and plays on as an ordinary match.
    """
    pairing = _undecided(match)
    if pairing is None:
        return
    uptime, stage = Uptime(), pairing.group.stage
    date = stage.date(uptime)
    ended_in_time = match.ended_at is not None and match.ended_at <= date
    if not (ended_in_time or stage.is_past(uptime)):
        return
    position, conduct = as_it_stood(match, date, uptime)
    pairing.score = score_of(position)
    pairing.ground, pairing.points, pairing.differences = judge(position, conduct)
    pairing.save()
    if not ended_in_time:
        end_strictness(match)
    note_change(pairing.group_id)


@transaction.atomic
def adjudicate(*, match_id: str) -> None:
    record_outcome(find_match(match_id, None, lock=True))


def as_it_stood(
    match: Match, date: datetime, uptime: Uptime
) -> tuple[Position, tuple[Conduct, Conduct]]:
    """From the log, so that the outcome is the same however late the sweep comes."""
    outages = uptime.outages_since(match.started_at)
    replayed = blank(copy(match))
    played, used, allowed = [False, False], [timedelta()] * 2, [timedelta()] * 2
    moment = match.started_at

    def run_clock(until: datetime) -> None:
        if replayed.turn is not None and until > moment:
            used[replayed.turn] += until - moment - time_within(outages, moment, until)

    for row in match.log.all():
        if row.at > date and not replayed.position.awaits_deal:
            break
        run_clock(row.at)
        entry, turn_version, moment = read_entry(row.data), replayed.turn_version, row.at
        fold(replayed, entry, row.data, row.at)
        if isinstance(entry, Move) and entry.action in CARD_PLAYS and not entry.by_clock:
            played[entry.seat] = True
        if replayed.turn_version != turn_version and replayed.turn is not None:
            allowed[replayed.turn] += replayed.allowance or timedelta()
    run_clock(date)
    host, guest = map(Conduct, played, used, allowed)
    return replayed.position, (host, guest)


def is_stalling_in(match: Match, seat: Seat) -> bool:
    """As things stand. One who has made no play has more to lose, and is told so at the table."""
    uptime = Uptime()
    _position, conduct = as_it_stood(match, uptime.now, uptime)
    return conduct[seat].has_played and is_stalling(conduct, seat)


def differences() -> Iterator[str]:
    """For `audit`: the outcomes that the logs do not give."""
    uptime = Uptime()
    decided = Pairing.objects.exclude(ground="").select_related("group__stage", "match")
    for pairing in in_batches(decided):
        if match := pairing.match:
            date = pairing.group.stage.date(uptime)
            outcome = judge(*as_it_stood(match, date, uptime))
            if pairing.ground == outcome.ground == Ground.STALLING and pairing.differences:
                # Those stored by 0.2.0 have the difference of the score.
                outcome = outcome._replace(differences=tuple(pairing.differences))
            if pairing.outcome != outcome:
                yield f"Match {match.pk}: its result in a championship differs from its log."
