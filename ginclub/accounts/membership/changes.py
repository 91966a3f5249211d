"""What a player may do with their own account."""

from django.db import transaction
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.locale import known_zones
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.membership.leaving import erase
from ginclub.accounts.models import Player
from ginclub.errors import Malformed


@transaction.atomic
def change_settings(
    *, player: Player, language: str = "", time_zone: str = "", face: str = "", **switches: bool
) -> None:
    """What is left out or blank stays as it is."""
    time_zone = time_zone and _zone_named(time_zone)
    changes = {"language": language, "time_zone": time_zone, "face": face, **switches}
    changes = {name: value for name, value in changes.items() if value != ""}
    lock_players(player.pk)
    for name, value in changes.items():
        setattr(player, name, value)
    player.save(update_fields=list(changes))


def _zone_named(name: str) -> str:
    for zone in known_zones():
        if zone.lower() == name.strip().lower():
            return zone
    raise Malformed("unknown_zone", _("There is no such time zone. An example: Europe/Moscow."))


def delete_account(*, player: Player, typed_name: str) -> None:
    if names.key_of(typed_name) != player.name_key:
        raise Malformed("wrong_name", _("To delete your account, type your name: %s") % player.name)
    erase(pk=player.pk)
