"""An open table learns when its match has changed."""

from collections.abc import Collection

from games.clock.extensions import table_closed
from games.models import Match
from games.terms import Pace
from ginclub.state import presence
from ginclub.state.places import place


def is_seated(player_id: int, match_id: str) -> bool:
    return Match.objects.of(player_id).filter(pk=match_id).exists()


@place("table", admits=is_seated, on_leave=table_closed)
def stamps(match_ids: Collection[str]) -> dict[str, str]:
    """The version and, in a live match only, which seats have the table open."""
    matches = Match.objects.filter(pk__in=match_ids)
    rows = list(matches.values_list("pk", "version", "pace", "host_id", "guest_id"))
    live = [f"table:{pk}" for pk, _, pace, *_ in rows if pace == Pace.LIVE]
    there = presence.who_is_at(live) if live else set()
    return {
        pk: stamp(version, [(player, f"table:{pk}") in there for player in players])
        for pk, version, _, *players in rows
    }


def stamp(version: int, there: list[bool]) -> str:
    seats = "".join(str(seat) for seat in (0, 1) if there[seat])
    return f"version {version}" + (f" seats {seats}" if seats else "")
