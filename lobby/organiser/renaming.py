"""Giving a member another name."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from ginclub.accounts import names
from ginclub.accounts.locale import speaking_to
from ginclub.accounts.lookup import find_player, lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin import addresses
from ginclub.errors import Conflict, Forbidden, Malformed
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from lobby.organiser.models import ListedName


@transaction.atomic
def rename_member(*, admin: Player, member_name: str, name: str) -> Player:
    check_admin(admin)
    [member] = lock_players(find_player(member_name).pk).values()
    if member.is_owner and member != admin:
        raise Forbidden("owner", _("Only the club’s owner can change their own name."))
    old_name, old_key, member.name = member.name, member.name_key, names.tidy(name)
    if member.name == old_name:
        return member
    try:
        names.validate_name(member.name)
        names.check_not_reserved(member.name)
        member.save(update_fields=["name", "name_key"])
    except ValidationError as error:
        raise Malformed(error.code or "bad_name", error.messages[0]) from None
    except IntegrityError:
        message = _("Another member has this name. Add a surname or an initial.")
        raise Conflict("name_taken", message) from None
    ListedName.objects.get_or_create(player=member, defaults={"name": old_name, "key": old_key})
    admin_acted.send(None, admin=admin, kind="member_renamed", subject=member)
    if member != admin and member.last_login and addresses.is_confirmed(member):
        _tell(admin, member, old_name)
    return member


def _tell(admin: Player, member: Player, old_name: str) -> None:
    """They may sign in by their name."""
    with speaking_to(member):
        line = _("The admin %(admin)s has changed your name from “%(old)s” to “%(new)s”.")
        lines = [
            line % {"admin": admin.name, "old": old_name, "new": member.name},
            _("From now on, sign in with the new name or with your address."),
        ]
        message = Message(_("Your name in the club has changed"), lines, "/", _("Open the club"))
        send_account_mail(address=member.email, player=member, message=message)
