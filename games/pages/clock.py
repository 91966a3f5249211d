"""The deadline as the table shows it, and why it has moved."""

from datetime import timedelta
from typing import Any

from games import notices
from games.clock import absences, extensions
from games.clock.deadlines import Timekeeper
from games.models import Match
from games.rules.entries import Seat
from games.terms import Pace
from games.wording import narration
from ginclub.text.times import iso

SHORT_TIME = 3600


def clock_context(match: Match, seat: Seat) -> dict[str, Any]:
    keeper, mine = Timekeeper(), match.turn == seat
    deadline = keeper.deadline(match)
    notes = narration.tell_extensions(match, seat, reasons) if (reasons := _reasons(match)) else []
    if keeper.stage_end(match):
        notes.append(narration.tell_stage_end(match, seat))
    elif mine and match.position.on_last_chance:
        notes.append(notices.cost_of_a_miss(match, seat))
    # The countdown appears only when time is short, which in a live match it always is.
    count_from = 10**9 if match.pace == Pace.LIVE else min(SHORT_TIME, match.limit // 5)
    away = match.covers_absence and not mine
    return {
        "deadline": None if match.is_club_player(match.turn) else deadline,
        "deadline_iso": iso(deadline),
        "now_iso": iso(keeper.now),
        "count_from": str(count_from),
        "clock_notes": notes,
        "back_at": absences.back_at(match.player_at(1 - seat)) if away else None,
        "may_give": match.gifts < extensions.MOST_GIFTS,
    }


def _reasons(match: Match) -> list[str]:
    assert match.turn_started_at
    if match.deadline == match.turn_started_at + timedelta(seconds=match.limit):
        return []
    entries = match.log.filter(number__gte=match.turn_version).values_list("data", flat=True)
    return [entry["reason"] for entry in entries if entry["action"] == "extend"]
