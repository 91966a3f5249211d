"""Where a player goes from a match: to the next one that waits, people before club players."""

from typing import Any

from django.urls import reverse

from games.models import Match, on_the_turn_of
from ginclub.accounts.models import Player


def onward_context(match: Match, player: Player) -> dict[str, Any]:
    on_turn = Match.objects.nearest_deadline_first().filter(on_the_turn_of(player.pk))
    waiting = dict(on_turn.values_list("pk", "club_player"))
    people = [pk for pk in waiting if not waiting[pk]]
    programs = [pk for pk in waiting if waiting[pk]]
    if match.pk in people:  # from a table that still waits the way leads on, and never round
        ahead = people[people.index(match.pk) + 1 :]
    elif match.pk in programs:
        ahead = people or programs[programs.index(match.pk) + 1 :]
    else:
        ahead = people or programs
    following = next(iter(ahead), None)
    return {
        "turns_waiting": len(waiting),
        "others_waiting": len(waiting.keys() - {match.pk}),
        "next_match": following and reverse("match", args=[following]),
        "a_person_waits": following and not waiting[following],
    }
