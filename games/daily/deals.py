"""Each day's deal, made when it is first asked for."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from games.bots.advice import advise
from games.daily.models import DailyDeal
from games.rules.fair_deal import Seed
from games.rules.position import Position, apply, start
from games.rules.variants import Rules
from games.rules.view import seat_view
from games.terms import OnTimeout, Terms
from ginclub.accounts.models import new_secret
from ginclub.state.config import config

DAY = timedelta(days=1)
TERMS = Terms(on_timeout=OnTimeout.FORFEIT, rules=Rules(target=1))
PLAYERS_SEAT = 0


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), config.GINCLUB_TIME_ZONE).astimezone(UTC)


def todays_deal() -> DailyDeal:
    """A day runs to the end that it began with, and never comes twice, whatever the zone does."""
    latest = DailyDeal.objects.order_by("date").last()
    if latest and timezone.now() < latest.ends_at:
        return latest
    today = timezone.localdate(timezone=config.GINCLUB_TIME_ZONE)
    return deal_of(max(today, latest.date + DAY) if latest else today)


def deal_of(day: date) -> DailyDeal:
    if found := DailyDeal.objects.filter(date=day).first():
        return found
    seed = Seed(new_secret())
    made = {
        "ends_at": start_of(day + DAY),
        "secret": seed.secret,
        "scheme": seed.scheme,
        "expert_points": points_of(_played_by_the_expert(seed)),
    }
    return DailyDeal.objects.get_or_create(date=day, defaults=made)[0]


def _played_by_the_expert(seed: Seed) -> Position:
    """In both seats, each seeing only its own cards."""
    position = start(TERMS.rules)
    while not position.ended_by:
        if position.turn is None:
            position = apply(position, seed.next_deal(position))
        else:
            position = apply(position, advise(seat_view(position, position.turn)).move)
    return position


def points_of(position: Position) -> int:
    """Those of the hand that decided the match, negative if the player lost it."""
    line = position.sheet.lines[-1]
    return line.points if line.winner == PLAYERS_SEAT else -line.points
