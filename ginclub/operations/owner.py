"""The club's owner: whoever opened the link that the server prints, or was added as one."""

from collections.abc import Callable

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from ginclub.accounts.locale import speaking_to
from ginclub.accounts.models import Player, new_ticket_secret
from ginclub.accounts.signals import admin_acted
from ginclub.accounts.signin import tickets
from ginclub.accounts.signin.reclaiming import end_tokens_and_pushes
from ginclub.errors import NotFound
from ginclub.models import Key
from ginclub.notices.channels.mail.account_mail import send_account_mail
from ginclub.notices.messages import Message
from ginclub.state import keys

_KEY = "owner_link"


def owners() -> QuerySet[Player]:
    return Player.objects.members().filter(is_owner=True)


def claim_path() -> str | None:
    """The one-time link, while the club has no owner."""
    if owners().exists():
        keys.forget(_KEY)  # an old log must not open it once the owner leaves
        return None
    return reverse("setup_claim", args=[keys.kept(_KEY, new_ticket_secret)])


def check_link(secret: str) -> None:
    key = keys.read(_KEY)
    if not (key and constant_time_compare(key, secret)) or owners().exists():
        raise _spent()


@transaction.atomic
def make_owner(*, player: Player, secret: str) -> None:
    check_link(secret)
    if not Key.objects.filter(name=_KEY, value=secret).delete()[0]:
        raise _spent()
    if not Player.objects.filter(is_admin=True).exists():
        admin_acted.send(None, admin=player, kind="first_admin", subject=player)
    _shut_out_helpers(player)
    player.is_owner = player.is_admin = True
    player.save(update_fields=["is_owner", "is_admin"])


def _shut_out_helpers(player: Player) -> None:
    """An admin may once have been in this account, and have left a way back."""
    tickets.unused().filter(player=player).update(ends_at=timezone.now())
    EmailAddress.objects.filter(user=player, primary=False).delete()
    if not player.is_admin:
        end_tokens_and_pushes(player)


def _spent() -> NotFound:
    return NotFound(_("This link is wrong, or the club already has its owner."))


def tell_owner(write: Callable[[], Message]) -> None:
    """By mail; while there is none, the admins. `write` is called in each one's language."""
    for owner in owners() or Player.objects.members().filter(is_admin=True, banned_at=None):
        with speaking_to(owner):
            send_account_mail(address=owner.email, player=owner, message=write())
