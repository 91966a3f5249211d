"""Where a player goes from a match: to the next one that waits, people before club players."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from games.models import Match, on_the_turn_of
from ginclub.accounts.models import Player
from ginclub.db.prepared import prepared


@prepared
def _waiting_for(player_id: int) -> QuerySet[Match, tuple[str, str]]:
    running = Match.objects.nearest_deadline_first()
    return running.filter(on_the_turn_of(player_id)).values_list("pk", "club_player")


def onward_context(match: Match, player: Player) -> dict[str, Any]:
    waiting = dict(_waiting_for(player.pk))
    by_deadline = list(waiting)
    # From a table that still waits the way leads down the list, or it would swing between two.
    here = by_deadline.index(match.pk) if match.pk in waiting else -1
    others = by_deadline[here + 1 :] + by_deadline[: max(here, 0)]
    if here >= 0 and match.club_player:
        others.sort(key=lambda pk: len(by_deadline) if waiting[pk] else by_deadline.index(pk))
    following = min(others, key=lambda pk: bool(waiting[pk]), default=None)
    return {
        "turns_waiting": len(waiting),
        "others_waiting": len(others),
        "next_match": following and reverse("match", args=[following]),
        "a_person_waits": following and not waiting[following],
    }
