"""What a player is shown of a day. Pages and the API get this, and never the deal's secret."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext as _

from games.daily.attempts import deal_for, streak_on
from games.daily.deals import todays_deal
from games.daily.models import Attempt
from games.models import Status
from ginclub.accounts.models import Player
from ginclub.state import identity
from ginclub.text.numbers import signed

# Best first, and open at both ends. A hand never ends level.
BANDS = ((50, None), (25, 49), (10, 24), (1, 9), (-9, -1), (-24, -10), (-49, -25), (None, -50))


class Band(NamedTuple):
    least: int | None
    most: int | None
    players: int = 0

    def holds(self, points: int) -> bool:
        too_few = self.least is not None and points < self.least
        return not too_few and (self.most is None or points <= self.most)


@dataclass(frozen=True)
class Result:
    points: int
    expert: int
    club: list[Band]
    share_line: str


@dataclass(frozen=True)
class Day:
    date: date
    is_yesterdays: bool
    ends_at: datetime
    commitment: str
    streak: int
    match: str | None
    is_running: bool
    result: Result | None


def day_for(player: Player | None) -> Day:
    today = todays_deal()
    deal = deal_for(player, today)
    attempts = Attempt.objects.filter(deal=deal).select_related("deal", "match")
    attempt = attempts.filter(player=player).first() if player else None
    return Day(
        date=deal.date,
        is_yesterdays=deal != today,
        ends_at=today.ends_at,
        commitment=deal.commitment,
        streak=streak_on(player.pk, today.date) if player else 0,
        match=attempt.match_id if attempt else None,
        is_running=attempt is not None and attempt.match.status == Status.ACTIVE,
        result=result_of(attempt) if attempt else None,
    )


def result_of(attempt: Attempt) -> Result | None:
    if attempt.points is None:
        return None
    counted = Attempt.objects.filter(deal=attempt.deal, on_the_day=True, points__isnull=False)
    counts = list(counted.values_list("points").annotate(Count("pk")))
    club = [
        band._replace(players=sum(n for points, n in counts if band.holds(points or 0)))
        for band in (Band(*ends) for ends in BANDS)
    ]
    expert = attempt.deal.expert_points
    return Result(attempt.points, expert, club, _share_line(attempt, attempt.points, expert))


def _share_line(attempt: Attempt, points: int, expert: int) -> str:
    line = (
        _(
            "%(club)s, the deal of %(date)s: me %(points)s, the expert %(expert)s. "
            "Days in a row: %(streak)d. %(link)s"
        )
        if attempt.streak > 1
        else _("%(club)s, the deal of %(date)s: me %(points)s, the expert %(expert)s. %(link)s")
    )
    return line % {
        "club": identity.club_name(),
        "date": dateformat.format(attempt.deal.date, "j E"),
        "points": signed(points),
        "expert": signed(expert),
        "streak": attempt.streak,
        "link": identity.address() + reverse("daily"),
    }
