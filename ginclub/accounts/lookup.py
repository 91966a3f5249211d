"""Finding players, and locking their rows."""

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import NotFound
from ginclub.text.cleaning import check_storable


def find_player(name: str) -> Player:
    check_storable(name)
    player = Player.objects.named(name.strip().removeprefix("@"))
    if player is None:
        raise NotFound(_("Nobody in the club has that name."))
    return player


def lock_players(*player_ids: int) -> dict[int, Player]:
    """Their rows as they are now. Every action takes these locks first, in this one order."""
    rows = Player.objects.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk")
    players = {player.pk: player for player in rows}
    if len(players) < len(set(player_ids)):
        raise NotFound(_("That player has left the club."))
    return players
