"""An open table learns when its match has changed, and a client when to play."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.clock.extensions import table_closed
from games.models import Match, Status
from games.terms import Pace
from ginclub.state import presence
from ginclub.state.feed import Event, feed
from ginclub.state.places import place

JUST_ENDED = timedelta(minutes=1)


def is_seated(player_id: int, match_id: str) -> bool:
    return Match.objects.of(player_id).filter(pk=match_id).exists()


def shares_presence(match: Match) -> bool:
    """Whether each player is shown that the other has the table open."""
    players = (match.host, match.guest)
    return _is_shared(match.pace, *(bool(one and one.shows_presence) for one in players))


def _is_shared(pace: str, host_shows: bool | None, guest_shows: bool | None) -> bool:
    return pace == Pace.LIVE or bool(host_shows and guest_shows)


@place("table", admits=is_seated, on_leave=table_closed)
def stamps(match_ids: Collection[str]) -> dict[str, str]:
    """The version and, where that is shared, which seats have the table open."""
    columns = (
        "pk",
        "version",
        "host",
        "guest",
        "pace",
        "host__shows_presence",
        "guest__shows_presence",
    )
    rows = list(Match.objects.filter(pk__in=match_ids).values_list(*columns))
    shared = [f"table:{row[0]}" for row in rows if _is_shared(*row[4:])]
    there = presence.who_is_at(shared) if shared else set()
    return {
        pk: stamp(version, [(player, f"table:{pk}") in there for player in (host, guest)])
        for pk, version, host, guest, *_ in rows
    }


def stamp(version: int, there: list[bool]) -> str:
    seats = "".join(str(seat) for seat in (0, 1) if there[seat])
    return f"version {version}" + (f" seats {seats}" if seats else "")


@feed("turn")
def waiting_turns(player_ids: Collection[int]) -> Iterator[Event]:
    theirs = Q(host__in=player_ids, turn=0) | Q(guest__in=player_ids, turn=1)
    matches = Match.objects.running().filter(theirs).order_by("deadline")
    columns = ("pk", "version", "turn_version", "turn", "host", "guest")
    for pk, version, turn_version, turn, *seated in matches.values_list(*columns):
        yield Event(seated[turn], f"{pk} {turn_version}", {"id": pk, "version": version})


@feed("end")
def endings(player_ids: Collection[int]) -> Iterator[Event]:
    over = (Status.FINISHED, Status.ABORTED)  # named, so that the index reaches `ended_at`
    ended = Match.objects.filter(status__in=over, ended_at__gt=timezone.now() - JUST_ENDED)
    for seat in ("host", "guest"):
        theirs = ended.filter(**{f"{seat}__in": player_ids})
        for player_id, pk, version in theirs.values_list(seat, "pk", "version"):
            yield Event(player_id, pk, {"id": pk, "version": version})
