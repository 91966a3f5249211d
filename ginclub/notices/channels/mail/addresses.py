"""Which addresses get notices: those that are confirmed, and have not bounced or complained."""

from collections.abc import Collection
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.encoding import punycode

from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import canonical
from ginclub.notices import outbox
from ginclub.notices.models import StoppedAddress
from ginclub.text.cleaning import check_storable

UNCONFIRMED = "unconfirmed"

# Built once, since every lobby asks.
_STOPPED = Subquery(StoppedAddress.objects.filter(address=OuterRef("email")).values("reason"))
_STANDING: QuerySet[Any, Any] = EmailAddress.objects.values_list(
    "user", "email", "verified", _STOPPED
)


def in_ascii(address: str) -> str:
    """As a server takes it."""
    mailbox, at, domain = address.rpartition("@")
    return mailbox + at + punycode(domain)


def troubles(players: Collection[Player]) -> dict[int, str]:
    """Why mail cannot go, by the id of each player who has an address to which it cannot."""
    addresses = {player.pk: player.email.lower() for player in players if player.email}
    found: dict[int, str | None] = dict.fromkeys(addresses, UNCONFIRMED)
    for pk, address, is_confirmed, stopped in _STANDING.filter(user__in=list(addresses)):
        if address.lower() == addresses[pk]:
            found[pk] = stopped or (None if is_confirmed else UNCONFIRMED)
    return {pk: trouble for pk, trouble in found.items() if trouble}


def trouble_of(player: Player) -> str | None:
    return troubles([player]).get(player.pk)


def reachable(players: Collection[Player]) -> set[Player]:
    in_trouble = troubles(players)
    return {player for player in players if player.email and player.pk not in in_trouble}


def stop_mail(*, address: str, reason: StoppedAddress.Cause) -> None:
    check_storable(address)
    address = canonical(address)
    # A stranger's address gets no notices, so there is no need to keep it.
    if EmailAddress.objects.filter(email__iexact=address).exists():
        StoppedAddress.objects.update_or_create(address=address, defaults={"reason": reason})
    if reason == StoppedAddress.Cause.BOUNCE:  # so a code may not reach them either
        Player.objects.filter(email__iexact=address).update(address_is_untried=True)


def resume_mail(*, player: Player) -> None:
    StoppedAddress.objects.filter(address=canonical(player.email)).delete()
    outbox.look_again(player.pk)
