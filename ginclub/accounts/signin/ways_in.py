"""Whether a member could sign in again by themselves. One who came by a slip may not."""

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.accounts.signin import addresses
from ginclub.accounts.signin.policy import club_sends_mail
from ginclub.errors import Conflict


def has_a_way_in(player: Player) -> bool:
    """An address that is untried or not confirmed may be mistyped, and so does not count."""
    by_mail = club_sends_mail() and not player.address_is_untried and addresses.is_confirmed(player)
    return player.has_usable_password() or by_mail


def has_nothing_to_try(player: Player) -> bool:
    """Not even such an address. It makes no query, since the lobby asks."""
    has_mail = bool(player.email) and club_sends_mail()
    return not (player.is_guest or player.has_usable_password() or has_mail)


def check_may_be_staff(player: Player) -> None:
    if not has_a_way_in(player):
        message = _(
            "A slip does not let a moderator or an admin in. Ask this member to sign in and "
            "choose a password first."
        )
        raise Conflict("no_way_in", message)
