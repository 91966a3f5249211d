from typing import Any

from django.dispatch import receiver

from games.api.matches import write_matches
from games.log.records import export_record
from games.models import Absence, Match, Patience, SeatNotes
from games.play.moves import resign_everywhere
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, player_leaving
from ginclub.text.times import iso


@receiver(player_leaving)
def resign(player: Player, **kwargs: Any) -> None:
    resign_everywhere(player=player)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    matches = list(Match.objects.by_urgency(player).with_players())
    notes = SeatNotes.objects.filter(player=player).exclude(text="")
    waited_for = Patience.objects.filter(player=player).values_list("partner__name", flat=True)
    return {
        "running_matches": write_matches([m for m in matches if m.is_running], player),
        "records": [export_record(match) for match in matches if not match.is_running],
        "notes": dict(notes.values_list("match_id", "text")),
        "absences": [
            {"start": iso(absence.start), "end": iso(absence.end)}
            for absence in Absence.objects.filter(player=player)
        ],
        "always_waits_for": list(waited_for),
    }
