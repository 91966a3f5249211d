"""An open championship's page learns when its terms, its entrants or its tables have changed."""

from collections.abc import Collection
from zlib import crc32

from django.db.models import Count, Max, Sum

from ginclub.accounts.models import Player
from ginclub.state.places import place
from lobby.championships.models import Championship, Group


def is_member(player_id: int, championship_id: str) -> bool:
    return Player.objects.members().filter(pk=player_id).exists()


@place("championship", admits=is_member)
def stamps(championship_ids: Collection[str]) -> dict[str, str]:
    groups = Group.objects.filter(stage__championship__in=championship_ids)
    versions = dict(groups.values_list("stage__championship").annotate(Sum("version")).order_by())
    rows = Championship.objects.filter(pk__in=championship_ids)
    stamps = {}
    for one in rows.annotate(entered=Count("entrants"), latest=Max("entrants", default=0)):
        terms = crc32(repr(one.founding_keys()).encode())
        stamps[one.pk] = (
            f"{one.status} {terms} {one.entered} {one.latest} {versions.get(one.pk, 0)}"
        )
    return stamps
