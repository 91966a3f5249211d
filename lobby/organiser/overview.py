"""How the club is doing: what a new one still needs, and its recent weeks."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Match, Status
from ginclub.accounts.models import Player
from ginclub.notices.faults import channel_faults
from lobby.afterword.models import Kudos
from lobby.organiser.welcomes import mail_is_set_up

WEEKS = 12
WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Week:
    start: date
    active_members: int
    matches_finished: int
    warm_words: int


def checklist() -> dict[str, bool]:
    members = Player.objects.members().filter(banned_at=None)
    return {
        "mail_works": mail_is_set_up() and "mail" not in channel_faults(),
        "has_moderator": members.filter(is_moderator=True).exists(),
        "has_members": members.filter(is_admin=False).exists(),
    }


def weeks() -> list[Week]:
    """From Monday, in UTC, oldest first. A member is active while they have a match running."""
    now = timezone.now()
    monday = now.date() - timedelta(days=now.weekday())
    first = datetime.combine(monday, time(), UTC) - (WEEKS - 1) * WEEK

    def week_of(moment: datetime) -> int:
        return max((moment - first) // WEEK, 0)

    active, finished = defaultdict[int, set[int | None]](set), Counter[int]()
    matches = Match.objects.filter(Q(ended_at=None) | Q(ended_at__gte=first))
    columns = ("host", "guest", "club_player", "status", "started_at", "ended_at")
    rows = matches.exclude(host__is_guest=True).values_list(*columns).iterator()
    for host, guest, club_player, status, started_at, ended_at in rows:
        last = week_of(ended_at or now)
        for week in range(week_of(started_at), last + 1):
            active[week] |= {host, guest}
        finished[last] += status == Status.FINISHED and not club_player
    given = Kudos.objects.filter(at__gte=first, revoked=False).values_list("at", flat=True)
    words = Counter(map(week_of, given.iterator()))
    return [
        Week((first + week * WEEK).date(), len(active[week] - {None}), finished[week], words[week])
        for week in range(WEEKS)
    ]
