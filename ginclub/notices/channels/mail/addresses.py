"""Which addresses get notices: those that are confirmed, and have not bounced or complained."""

from collections.abc import Collection

from allauth.account.models import EmailAddress

from ginclub.accounts.models import Player
from ginclub.notices import outbox
from ginclub.notices.models import StoppedAddress
from ginclub.text.cleaning import check_storable

UNCONFIRMED = "unconfirmed"


def troubles(players: Collection[Player]) -> dict[int, str]:
    """Why mail cannot go, by the id of each player to whom it cannot."""
    verified = EmailAddress.objects.filter(user__in=players, verified=True)
    confirmed = {(pk, address.lower()) for pk, address in verified.values_list("user", "email")}
    addresses = {player.pk: player.email.lower() for player in players}
    stopped = StoppedAddress.objects.in_bulk(addresses.values())
    return {
        pk: stopped[address].reason if address in stopped else UNCONFIRMED
        for pk, address in addresses.items()
        if address in stopped or (pk, address) not in confirmed
    }


def trouble_of(player: Player) -> str | None:
    return troubles([player]).get(player.pk)


def stop_mail(*, address: str, reason: StoppedAddress.Cause) -> None:
    check_storable(address)
    address = address.strip().lower()
    # A stranger's address gets no notices, so there is no call to keep it.
    if EmailAddress.objects.filter(email__iexact=address).exists():
        StoppedAddress.objects.update_or_create(address=address, defaults={"reason": reason})


def resume_mail(*, player: Player) -> None:
    StoppedAddress.objects.filter(address=player.email.lower()).delete()
    outbox.look_again(player.pk)
