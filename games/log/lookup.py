"""Finding the match that a request is about."""

from django.db import connection
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.errors import NotFound


def find_match(match_id: str, player: Player | None, *, lock: bool = False) -> Match:
    """A match that this player sits at. `None` stands for the club itself."""
    # Plain SQL, because the ORM's writing of this one join was a quarter of a move's time.
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    found = Match.objects.raw("SELECT * FROM games_match WHERE id = %s" + locking, [match_id])
    match = next(iter(found), None)
    if match is None or (player and player.pk not in (match.host_id, match.guest_id)):
        raise NotFound(_("You have no match at this address."))
    seats = [match.host_id, match.guest_id]
    for seated in Player.objects.raw("SELECT * FROM accounts_player WHERE id IN (%s, %s)", seats):
        setattr(match, "host" if seated.pk == match.host_id else "guest", seated)
    return match
