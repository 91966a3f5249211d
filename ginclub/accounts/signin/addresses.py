"""Whose a mail address is. Until someone confirms it, any number of accounts may claim it."""

from allauth.account.models import EmailAddress

from ginclub.accounts.models import Player


def validate_address(address: str) -> None:
    """Against the column, since Django's form field allows more than PostgreSQL would store."""
    Player._meta.get_field("email").clean(address, None)


def is_confirmed(player: Player) -> bool:
    return bool(EmailAddress.objects.filter(user=player, verified=True).exists())


def is_taken(address: str) -> bool:
    return bool(EmailAddress.objects.is_verified(address))


def reachable_at(address: str) -> list[Player]:
    """The accounts that a mail to this address may open, the newest first.

    An address that a player is only moving to opens nothing: it may be a slip of the finger.
    """
    claims = EmailAddress.objects.filter(email=address, primary=True).select_related("user")
    best = claims.filter(verified=True) or claims.order_by("-pk")[:3]
    return [claim.user for claim in best]
