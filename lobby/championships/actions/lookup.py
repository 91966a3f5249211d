from django.utils.translation import gettext as _

from games.models import Match
from ginclub.errors import NotFound
from lobby.championships.models import Championship


def find_championship(championship_id: str, *, lock: bool = False) -> Championship:
    rows = Championship.objects.filter(pk=championship_id)
    championship = (rows.select_for_update(no_key=True) if lock else rows).first()
    if championship is None:
        raise NotFound(_("There is no championship at this address."))
    return championship


def find_ended_match(match_id: str) -> Match:
    """Any member may look over a championship's match, but only once it has ended."""
    ended = Match.objects.filter(pk=match_id, in_championship=True).exclude(ended_at=None)
    if (match := ended.with_players().first()) is None:
        raise NotFound(_("A championship’s match can be replayed once it has ended."))
    return match
