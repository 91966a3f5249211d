"""Where a player goes from a match: to the next one that waits, people before club players."""

from typing import Any

from django.urls import reverse

from games.models import Match, on_the_turn_of
from ginclub.accounts.models import Player


def onward_context(match: Match, player: Player) -> dict[str, Any]:
    on_turn = Match.objects.nearest_deadline_first().filter(on_the_turn_of(player.pk))
    waiting = dict(on_turn.values_list("pk", "club_player"))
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
