"""Whose a mail address is. Until someone confirms it, any number of accounts may claim it."""

from contextlib import suppress

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Conflict

LONGEST = 254


def canonical(address: str) -> str:
    """The one form that is stored, compared and shown: lower case, and no punycode."""
    address = address.strip()
    if len(address) > LONGEST:
        return address  # nobody's, and slow to normalise
    mailbox, at, domain = address.lower().rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode("idna") if at else domain
    return mailbox + at + domain


def validate_address(address: str) -> None:
    """Against the column, since Django's form field allows more than PostgreSQL would store."""
    EmailAddress._meta.get_field("email").clean(address, None)


def confirm(*, player: Player, address: str) -> None:
    """Makes this the player's one address, since they have shown that they get its mail."""
    own = EmailAddress.objects.filter(user=player)
    with transaction.atomic():
        if EmailAddress.objects.filter(email=address, verified=True).exclude(user=player).exists():
            raise Conflict("email_taken", _("Another player has already confirmed this address."))
        own.exclude(email=address).delete()
        own.update_or_create(
            user=player, email=address, defaults={"primary": True, "verified": True}
        )
        player.email, player.address_is_untried = address, False
        player.save(update_fields=["email", "address_is_untried"])


def drop_unconfirmed(*, player: Player) -> None:
    """For a mistyped address. No link or code that went to it works any longer."""
    with transaction.atomic():
        EmailAddress.objects.filter(user=player, verified=False).delete()
        if not is_confirmed(player):
            player.email = ""
            player.save(update_fields=["email"])


def is_confirmed(player: Player) -> bool:
    return bool(EmailAddress.objects.filter(user=player, verified=True).exists())


def is_taken(address: str) -> bool:
    return bool(EmailAddress.objects.is_verified(address))


def reachable_at(address: str) -> list[Player]:
    """The accounts that a mail to this address may open, the newest first.

    An address that a player is only moving to opens nothing: it may be a slip of the finger.
    """
    claims = EmailAddress.objects.filter(email=address, primary=True, user__is_active=True)
    claims = claims.select_related("user")
    best = claims.filter(verified=True) or claims.order_by("-pk")[:3]
    return [claim.user for claim in best]
