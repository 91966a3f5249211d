"""An open table learns when something was said."""

from collections.abc import Collection

from django.db.models import OuterRef, Subquery

from games.live import is_seated
from games.models import Match
from ginclub.state.places import place
from lobby.talk.conversations import stamp_of
from lobby.talk.models import Talk


@place("talk", admits=is_seated)
def stamps(match_ids: Collection[str]) -> dict[str, str]:
    version = Subquery(Talk.objects.filter(match=OuterRef("pk")).values("version"))
    rows = Match.objects.filter(pk__in=match_ids).values_list("pk", "status", version)
    return {match_id: stamp_of(said or 0, status) for match_id, status, said in rows}
