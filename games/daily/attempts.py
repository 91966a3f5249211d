"""Starting a player's one try, scoring it, and their streak."""

from datetime import date, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock.deadlines import time_within
from games.daily.deals import DAY, TERMS, deal_of, points_of, start_of, todays_deal
from games.daily.models import Attempt, DailyDeal
from games.models import ClubPlayer, Match
from games.play.moves import start_match
from games.rules.position import Ending
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_may_play
from ginclub.errors import Conflict
from ginclub.state.uptime import Uptime

FORGIVING_OUTAGE = timedelta(minutes=5)  # in one day; a restart keeps nobody from playing


def deal_for(player: Player | None, today: DailyDeal) -> DailyDeal:
    """A visitor or a guest gets yesterday's, or any private window would be a second try."""
    return today if player and not player.is_guest else deal_of(today.date - DAY)


def start_attempt(*, player: Player, commitment: str | None = None) -> Attempt:
    """Or find it started. `commitment` is the one that the player was shown, if any."""
    today = todays_deal()
    deal = deal_for(player, today)
    if commitment and commitment != deal.commitment:
        message = _("That page showed another day’s deal. Here is the current one.")
        raise Conflict("new_day", message)
    with transaction.atomic():
        host = lock_players(player.pk)[player.pk]
        if started := Attempt.objects.filter(player=host, deal=deal).first():
            return started
        check_may_play(host)
        match = start_match(
            host=host,
            guest=ClubPlayer.EXPERT,
            terms=TERMS,
            secret=deal.secret,
            entropy=("", ""),
            scheme=deal.scheme,
            closes_at=today.ends_at,
            sealed_until=deal.ends_at,
        )
        return Attempt.objects.create(deal=deal, player=host, match=match, on_the_day=deal == today)


def score_attempt(*, match: Match) -> None:
    """A match that was resigned, or that the day's end closed, has no result."""
    if match.closes_at is None or match.position.ended_by is not Ending.SCORE:
        return
    if attempt := Attempt.objects.filter(match=match).first():
        attempt.points = points_of(match.position)
        attempt.streak = (
            streak_on(attempt.player_id, attempt.deal_id) + 1 if attempt.on_the_day else 0
        )
        attempt.save(update_fields=["points", "streak"])


def streak_on(player_id: int, day: date) -> int:
    """Days in a row with a finished deal. `day` itself is not over, and so breaks nothing."""
    counted = Attempt.objects.filter(player=player_id, deal__lte=day, streak__gt=0)
    last = counted.order_by("deal").last()
    if last is None:
        return 0
    missed = [last.deal_id + DAY * n for n in range(1, (day - last.deal_id).days)]
    outages = Uptime().outages_since(start_of(missed[0])) if missed else []
    down = (time_within(outages, start_of(one), start_of(one + DAY)) for one in missed)
    return last.streak if all(time >= FORGIVING_OUTAGE for time in down) else 0
