"""Finding the match that a request is about."""

from django.utils.translation import gettext as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.errors import NotFound


def find_match(match_id: str, player: Player | None, *, lock: bool = False) -> Match:
    """A match that this player sits at. `None` stands for the club itself."""
    matches = Match.objects.with_players().filter(pk=match_id)
    match = next(iter(matches.select_for_update(of=["self"]) if lock else matches), None)
    if match is None or (player and player.pk not in (match.host_id, match.guest_id)):
        raise NotFound(_("You have no match at this address."))
    return match
