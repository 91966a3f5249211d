"""The record of a match that has ended."""

from typing import Any

from django.utils.translation import gettext as _

from games.models import Match
from games.rules.entries import Seat
from games.rules.fair_deal import write_proof
from games.rules.record import FORMAT
from games.rules.variants import write_rules
from ginclub.errors import Conflict
from ginclub.text.times import date_and_time, iso


def write_player(match: Match, seat: Seat) -> dict[str, Any]:
    """A player who has left the club has no name, and a guest has none yet."""
    if match.is_club_player(seat):
        level = match.club_player
        return {"name": f"{level} (club player)", "club_player": level, "is_program": True}
    player = match.player_at(seat)
    if player and player.is_guest:
        return {"name": "Guest", "is_program": False}
    return {"name": player and player.name, "is_program": bool(player and player.is_program)}


def refuse_if_sealed(match: Match) -> None:
    """For whatever shows more of a match than its table did."""
    if match.is_sealed:
        assert match.sealed_until
        message = _("Others are still playing these cards, so this opens on %(time)s.")
        raise Conflict("sealed", message % {"time": date_and_time(match.sealed_until)})


def export_record(match: Match) -> dict[str, Any]:
    refuse_if_sealed(match)
    if match.is_running:
        message = _("The record holds every card, so it opens when the match has ended.")
        raise Conflict("match_running", message)
    return {
        "format": FORMAT,
        "id": match.id,
        "players": [write_player(match, seat) for seat in (0, 1)],
        "pace": match.pace,
        "on_timeout": match.on_timeout,
        "rules": write_rules(match.parsed_rules),
        "fair_deal": write_proof(match.seed),
        "entries": [data | {"at": iso(at)} for data, at in match.log.values_list("data", "at")],
    }
