"""Finding players, and locking their rows."""

from django.db.models import ManyToOneRel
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
    """Their rows as they are now. Every action takes these locks first, in this one order.

    None of them can begin to leave until the transaction ends, so it may write rows for them.
    """
    rows = Player.objects.filter(pk__in=player_ids, is_active=True).order_by("pk")
    players = {player.pk: player for player in rows.select_for_update(no_key=True)}
    if len(players) < len(set(player_ids)):
        raise NotFound(_("That player has left the club."))
    return players


def relations_to_players() -> list[ManyToOneRel]:
    """Every foreign key, of any app, by which many rows may name one player."""
    fields = Player._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ManyToOneRel) and field.one_to_many]
