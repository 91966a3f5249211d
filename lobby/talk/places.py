"""An open table learns when something was said."""

from collections.abc import Collection

from games.models import Match
from ginclub import presence
from lobby.talk.models import Talk


def stamps(match_ids: Collection[str]) -> dict[str, str]:
    versions = dict(Talk.objects.filter(match__in=match_ids).values_list("match_id", "version"))
    return {match_id: str(versions.get(match_id, 0)) for match_id in match_ids}


presence.KINDS["talk"] = presence.Kind(
    admits=lambda player_id, match_id: Match.objects.of(player_id).filter(pk=match_id).exists(),
    stamps=stamps,
)
