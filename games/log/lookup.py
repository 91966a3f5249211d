"""Finding the match that a request is about."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.db.prepared import prepared
from ginclub.errors import NotFound


@prepared
def _read(match_id: str) -> QuerySet[Match]:
    return Match.objects.with_players().filter(pk=match_id)


@prepared
def _lock(match_id: str) -> QuerySet[Match]:
    return Match.objects.with_players().select_for_update(of=["self"]).filter(pk=match_id)


def find_match(match_id: str, player: Player | None, *, lock: bool = False) -> Match:
    """A match that this player sits at. `None` stands for the club itself."""
    match = next(iter(_lock(match_id) if lock else _read(match_id)), None)
    if match is None or (player and player.pk not in (match.host_id, match.guest_id)):
        raise NotFound(_("You have no match at this address."))
    return match
