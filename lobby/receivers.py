from itertools import chain
from typing import Any

from django.dispatch import receiver
from django.urls import Resolver404, resolve

from ginclub.accounts.models import Player
from ginclub.accounts.signals import (
    export_requested,
    marked_as_program,
    player_leaving,
    signup_checked,
)
from lobby.api.shapes import InvitationSerializer
from lobby.invitations.lists import invitations_to
from lobby.invitations.offers import leave_orphans, withdraw_all
from lobby.members.blocks import blocked_by
from lobby.models import Invitation, State, host_is_barred


@receiver(signup_checked)
def admit_the_invited(path: str, **kwargs: Any) -> bool:
    """Whether this is the page of an open invitation by link. An open table invites no stranger."""
    try:
        page = resolve(path.partition("?")[0])
    except Resolver404:
        return False
    links = Invitation.objects.open().filter(public=False, opponent=None).exclude(host_is_barred())
    return page.url_name == "invitation" and links.filter(pk=page.kwargs["invitation_id"]).exists()


@receiver(player_leaving)
def withdraw(player: Player, **kwargs: Any) -> None:
    withdraw_all(player=player)
    leave_orphans(player=player)


@receiver(marked_as_program)
def offer_no_rating(player: Player, **kwargs: Any) -> None:
    Invitation.objects.filter(host=player, state=State.OPEN).update(rated=False)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    made = Invitation.objects.filter(host=player).with_players().order_by("created_at")
    invitations = chain(made.iterator(), invitations_to(player))
    return {
        "invitations": map(InvitationSerializer().to_representation, invitations),
        "blocked": [other.name for other in blocked_by(player)],
    }
