from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.api.matches import write_matches
from games.api.shapes import AbsenceSerializer
from games.log.records import export_record
from games.models import Absence, Match, Patience, SeatNotes, Status
from games.play.moves import resign_everywhere
from ginclub.accounts.membership.export import Pairs
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, play_checked, player_leaving

EXPORT_BATCH = 100


@receiver(player_leaving)
def resign(player: Player, **kwargs: Any) -> None:
    resign_everywhere(player=player)


@receiver(play_checked)
def has_played(player: Player, since: datetime, **kwargs: Any) -> bool:
    return Match.objects.of(player).filter(Q(ended_at=None) | Q(ended_at__gte=since)).exists()


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    """A match whose record is still closed is given as its table shows it."""
    matches = Match.objects.by_urgency(player)
    closed = Q(status=Status.ACTIVE) | Q(sealed_until__gt=timezone.now())
    # Parted now, so that a match that ends during a long download is there exactly once.
    parted = list(matches.annotate(closed=closed).values_list("pk", "closed"))
    seen, recorded = [pk for pk, shut in parted if shut], [pk for pk, shut in parted if not shut]
    rows = matches.with_players()
    notes = SeatNotes.objects.filter(player=player).exclude(text="")
    noted = list(notes.values_list("pk", flat=True))
    orders = SeatNotes.objects.filter(player=player).exclude(orders={})
    arranged = list(orders.values_list("pk", flat=True))
    waited_for = Patience.objects.filter(player=player).values_list("partner__name", flat=True)
    return {
        "running_matches": (
            match for batch in _batches(rows, seen) for match in write_matches(batch, player)
        ),
        "records": map(export_record, chain.from_iterable(_batches(rows, recorded))),
        "notes": Pairs(chain.from_iterable(_batches(notes.values_list("match_id", "text"), noted))),
        "card_orders": Pairs(
            chain.from_iterable(_batches(orders.values_list("match_id", "orders"), arranged))
        ),
        "absences": AbsenceSerializer(Absence.objects.filter(player=player), many=True).data,
        "always_waits_for": list(waited_for),
    }


def _batches(rows: QuerySet[Any, Any], ids: list[Any]) -> Iterator[QuerySet[Any, Any]]:
    """Short queries, since a cursor left open would last as long as the slowest download."""
    for start in range(0, len(ids), EXPORT_BATCH):
        yield rows.filter(pk__in=ids[start : start + EXPORT_BATCH])
