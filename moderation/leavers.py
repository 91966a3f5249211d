"""A sanction outlasts a change of address, and the account itself.

An address that a sanctioned player has had must be confirmed before it starts a match on another
account. The sanction comes with it only if it was confirmed before the sanction: anyone can type a
stranger's address, and its owner may then confirm it by taking the account over.
"""

import secrets
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ginclub.accounts.models import Player
from ginclub.accounts.signin.addresses import canonical
from ginclub.state import keys
from lobby.models import Block
from moderation import sanctions
from moderation.models import Appeal, Complaint, Leaver, Sanction

BAN_KEPT_FOR = timedelta(days=365)


def _hash_of(address: str) -> str:
    key = keys.kept("leavers", lambda: secrets.token_urlsafe(32))
    return salted_hmac("leaver", canonical(address), key, algorithm="sha256").hexdigest()


def _leavers_at(address: str) -> QuerySet[Leaver]:
    kept = Leaver.objects.filter(kept_until__gt=timezone.now())
    return kept.filter(address_hash=_hash_of(address)) if kept.exists() else kept.none()


def _in_force(player: Player) -> list[Sanction]:
    return [sanction for sanction in sanctions.sanctions_of(player) if sanction.in_force]


def kept_until(player: Player) -> datetime | None:
    """How long this player would be remembered, if they left now."""
    ends = [sanction.until or timezone.now() + BAN_KEPT_FOR for sanction in _in_force(player)]
    return max(ends, default=None)


@transaction.atomic
def remember(player: Player, *, newly_sanctioned: bool = False) -> None:
    """Before any change to a player's addresses, and after any to their sanctions."""
    theirs, until = Leaver.objects.filter(player=player), kept_until(player)
    if until is None:
        theirs.delete()
        return
    for address in EmailAddress.objects.filter(user=player):
        known = _leavers_at(address.email).first()
        if known is None or (newly_sanctioned and address.verified):
            kept = {"player": player, "is_proven": address.verified, "kept_until": until}
            Leaver(address_hash=_hash_of(address.email), **kept).save()
    theirs.update(kept_until=until)
    theirs.filter(is_proven=True).update(
        sanctions=list(map(_stored, _in_force(player))),
        blocked=list(Block.objects.filter(player=player).values_list("other", flat=True)),
        blocked_by=list(Block.objects.filter(other=player).values_list("player", flat=True)),
    )


def remember_for_good(player: Player) -> None:
    """As they leave. Nothing that is kept names the player, or holds anyone's words."""
    remember(player)
    Leaver.objects.filter(player=player).update(player=None)


def _stored(sanction: Sanction) -> dict[str, Any]:
    was_denied = hasattr(sanction, "appeal") and sanction.appeal.status == Appeal.Status.DENIED
    return {
        "kind": sanction.kind,
        "category": sanction.category,
        "imposed_at": sanction.imposed_at.isoformat(),
        "until": sanction.until and sanction.until.isoformat(),
        "imposed_by": sanction.imposed_by_id,
        "complaint": sanction.complaint_id,
        "appeal_spent": sanction.appeal_spent or was_denied,
    }


@transaction.atomic
def recognise(player: Player) -> None:
    """After any change to a player's addresses."""
    must_confirm = False
    for address in EmailAddress.objects.filter(user=player):
        for leaver in _leavers_at(address.email).exclude(player=player).select_for_update():
            if address.verified:
                _give_back(leaver, player)
            must_confirm |= address.primary and not address.verified
    if must_confirm != player.must_confirm:
        player.must_confirm = must_confirm
        player.save(update_fields=["must_confirm"])


def recognise_among(players: list[Player]) -> None:
    if kept := set(Leaver.objects.values_list("address_hash", flat=True)):
        for player in players:
            if _hash_of(player.email) in kept:
                recognise(player)


def _give_back(leaver: Leaver, player: Player) -> None:
    leaver.delete()
    others = Player.objects.members().exclude(pk=player.pk)
    for other in others.filter(pk__in=leaver.blocked):
        Block.objects.get_or_create(player=player, other=other)
    for other in others.filter(pk__in=leaver.blocked_by):
        Block.objects.get_or_create(player=other, other=player)
    for stored in leaver.sanctions:
        complaints = Complaint.objects.filter(pk=stored["complaint"], sanction=None)
        complaints.update(accused=player)
        sanction = Sanction(
            player=player,
            kind=stored["kind"],
            category=stored["category"],
            imposed_at=datetime.fromisoformat(stored["imposed_at"]),
            until=stored["until"] and datetime.fromisoformat(stored["until"]),
            imposed_by=others.filter(pk=stored["imposed_by"]).first(),
            complaint=complaints.first(),
            appeal_spent=stored["appeal_spent"],
        )
        if sanction.in_force:
            sanctions.put_in_force(sanction)


def forget_lapsed() -> None:
    lapsed = Leaver.objects.filter(kept_until__lte=timezone.now())
    for player in Player.objects.filter(pk__in=lapsed.values("player")):
        remember(player)  # the year of a ban counts from when they leave
    lapsed.delete()
    for player in Player.objects.filter(must_confirm=True):
        recognise(player)
