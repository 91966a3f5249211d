from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.signals import audit_requested, hand_ended, match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, guest_signed_in
from lobby.statistics.lock import lock_results
from lobby.statistics.models import HeadToHead
from lobby.statistics.scorecards import statistics_of
from lobby.statistics.shapes import StatisticsSerializer
from lobby.statistics.totals import Totals


@receiver(hand_ended)
def count_hand(match: Match, number: int, **kwargs: Any) -> None:
    totals, line = Totals(), match.position.sheet.line_of(number)
    assert line
    totals.add_hands(match, [line])
    _store(totals)


@receiver(match_ended)
def count_match(match: Match, **kwargs: Any) -> None:
    totals = Totals()
    totals.add_ending(match, match.position)
    _store(totals)


@receiver(guest_signed_in)
def add_guests_results(guest: Player, member: Player, **kwargs: Any) -> None:
    totals = Totals()
    for match in Match.objects.of(guest).exclude(ended_at=None):
        match.host_id = member.pk  # a guest is always the host, against a club player
        totals.add_ending(match, match.position)
    _store(totals)
    HeadToHead.objects.filter(player=guest).delete()


def _store(totals: Totals) -> None:
    if totals.rows:
        lock_results()
        totals.add_to_stored()


@receiver(audit_requested)
def audit(**kwargs: Any) -> list[str]:
    totals = Totals()
    totals.add_every_match()
    return sorted(totals.differences())


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"statistics": StatisticsSerializer(statistics_of(player, player)).data}
