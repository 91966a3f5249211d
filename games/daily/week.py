"""A member's last seven days of deals, for the Learn tab."""

from dataclasses import dataclass
from datetime import date

from games.daily.attempts import streak_on
from games.daily.deals import DAY, todays_deal
from games.daily.models import Attempt
from ginclub.accounts.models import Player


@dataclass(frozen=True)
class Week:
    streak: int
    days: list[tuple[date, bool]]  # ending with today, and whether its deal was finished
    is_today_over: bool


def week_of(player: Player) -> Week:
    today = todays_deal().date
    days = [today - DAY * back for back in reversed(range(7))]
    tries = Attempt.objects.filter(player=player, deal__in=days, on_the_day=True)
    finished = set(tries.exclude(points=None).values_list("deal", flat=True))
    return Week(
        streak_on(player.pk, today),
        [(day, day in finished) for day in days],
        tries.filter(deal=today, match__turn=None).exists(),
    )
