"""The invitations that one player may see."""

from ginclub.accounts.models import Player
from lobby.members.blocks import host_is_blocked
from lobby.models import Invitation, InvitationQuerySet, host_is_barred


def _on_offer(player: Player) -> InvitationQuerySet:
    offers = Invitation.objects.open().exclude(host_is_barred() | host_is_blocked(player))
    return offers.exclude(host=player).with_players().order_by("created_at", "pk")


def invitations_to(player: Player) -> InvitationQuerySet:
    return _on_offer(player).filter(opponent=player)


def open_tables(player: Player) -> InvitationQuerySet:
    """Other people's, the longest waiting first."""
    return _on_offer(player).filter(public=True)


def invitations_from(player: Player) -> InvitationQuerySet:
    mine = Invitation.objects.open().filter(host=player).exclude(host_is_barred())
    return mine.with_players().order_by("-created_at", "pk")
