"""What a player may do with their own account."""

from typing import Any, cast

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ginclub.accounts import names
from ginclub.accounts.api import tokens
from ginclub.accounts.locale import known_zones
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, player_leaving
from ginclub.errors import Malformed
from ginclub.state.rate_limits import Rate

EXPORTS = Rate(
    "export", 20, 3600, gettext_lazy("You can download your data %(most)d times an hour.")
)


def set_locale(*, player: Player, language: str = "", time_zone: str = "") -> None:
    """What is left blank stays as it is."""
    changes = {"language": language, "time_zone": time_zone and _zone_named(time_zone)}
    changes = {name: value for name, value in changes.items() if value}
    for name, value in changes.items():
        setattr(player, name, value)
    player.save(update_fields=list(changes))


def _zone_named(name: str) -> str:
    for zone in known_zones():
        if zone.lower() == name.strip().lower():
            return zone
    raise Malformed("unknown_zone", _("There is no such time zone. An example: Europe/Moscow."))


def export_data(*, player: Player) -> dict[str, Any]:
    EXPORTS.spend(player.pk)
    addresses = EmailAddress.objects.filter(user=player).order_by("pk")
    data: dict[str, Any] = {
        "account": {
            "name": player.name,
            "addresses": [{"email": one.email, "confirmed": one.verified} for one in addresses],
            "joined_at": player.joined_at,
            "last_sign_in": player.last_login,
            "is_moderator": player.is_moderator,
            "is_admin": player.is_admin,
            "language": player.language,
            "time_zone": player.time_zone,
            "tokens": list(map(tokens.describe, tokens.tokens_of(player))),
        }
    }
    for _receiver, sections in export_requested.send(None, player=player):
        data.update(cast(dict[str, Any], sections))
    return data


def delete_account(*, player: Player, typed_name: str) -> None:
    if names.key_of(typed_name) != player.name_key:
        raise Malformed("wrong_name", _("To delete your account, type your name: %s") % player.name)
    with transaction.atomic():
        # A stronger lock would deadlock with a move that is posting this player a notice.
        if leaving := Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
            player_leaving.send(None, player=leaving)
            leaving.delete()
