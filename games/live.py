"""An open table learns when its match has changed."""

from collections.abc import Collection

from games.clock.extensions import table_closed
from games.models import Match
from games.terms import Pace
from ginclub.state import presence
from ginclub.state.places import place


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
