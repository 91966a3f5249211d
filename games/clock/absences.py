"""Time away, during which a player's daily turns do not run."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clock.deadlines import Timekeeper, time_within
from games.clock.extensions import credit_pauses
from games.clock.reminders import remind_again
from games.log.append import LogAppender
from games.log.lookup import find_match
from games.models import Absence, ExtensionReason, Match
from games.terms import OnTimeout, Pace
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Malformed
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state.uptime import Span

MOST_DAYS = 21
YEAR = timedelta(days=365)


def _spans(player: Player) -> list[Span]:
    return [Span(absence.start, absence.end) for absence in Absence.objects.filter(player=player)]


def days_left(player: Player) -> int:
    """Of the 21, counting the last 365 days and everything booked ahead."""
    now = timezone.now()
    spent = time_within(_spans(player), now - YEAR, now + 2 * YEAR)
    return max((timedelta(days=MOST_DAYS) - spent).days, 0)


def coming_absences(player: Player) -> QuerySet[Absence]:
    return Absence.objects.filter(player=player, end__gt=timezone.now())


def back_at(player: Player | None) -> datetime | None:
    """When a player who is away now will be back."""
    now = timezone.now()
    if player is None or player.away_until is None or player.away_until <= now:
        return None
    back = now
    for absence in coming_absences(player):
        if absence.start <= back:
            back = absence.end
    return back if back > now else None


def uncovered_matches(player: Player) -> QuerySet[Match]:
    running = Match.objects.of(player).running().with_players()
    return running.exclude(pace=Pace.DAILY, on_timeout=OnTimeout.PASS, strict_clock=False)


def plan_absence(*, player: Player, days: int, first_day: date | None = None) -> Span:
    """The time that a booking would cover: from now, or from the start of a later day."""
    now = timezone.now()
    today = now.astimezone(player.zone).date()
    if first_day and not today <= first_day <= today + YEAR:
        raise Malformed("bad_start", _("An absence starts today or within the coming year."))
    start = max(now, datetime.combine(first_day or today, time(), player.zone).astimezone(UTC))
    span, booked = Span(start, start + timedelta(days=days)), _spans(player)
    if time_within(booked, *span):
        raise Conflict("already_away", _("You are already away for some of those days."))
    spans = [*booked, span]
    # The fullest 365 days begin with one of the absences.
    if any(time_within(spans, s.start, s.start + YEAR) > timedelta(MOST_DAYS) for s in spans):
        raise Conflict("too_long_away", _("You may be away at most 21 days in any 365."))
    return span


@transaction.atomic
def book_absence(*, player: Player, days: int, first_day: date | None = None) -> Absence:
    player = lock_players(player.pk)[player.pk]
    start, end = plan_absence(player=player, days=days, first_day=first_day)
    absence = Absence.objects.create(player=player, start=start, end=end)
    player.away_until = max(end, player.away_until or end)
    player.save(update_fields=["away_until"])
    facts = {"end": end.isoformat()}
    outbox.post(
        outbox.Draft(
            player=player, kind=NoticeKind.TURN, writer="games.back", facts=facts, due_at=end
        )
    )
    for match_id in Match.objects.waiting_for(player).order_by("pk").values_list("pk", flat=True):
        match = find_match(match_id, player, lock=True)
        if match.covers_absence and match.turn == match.seat_of(player):
            keeper = Timekeeper()
            log = LogAppender(match, keeper.now)
            credit_pauses(log, keeper, ExtensionReason.AWAY if keeper.absences(match) else None)
            if log.rows:
                remind_again(match, keeper)
            log.save()
    return absence
