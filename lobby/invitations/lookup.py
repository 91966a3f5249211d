"""One invitation, as one viewer may know it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.errors import Conflict, NotFound
from lobby.members.blocks import blocks_between
from lobby.models import Invitation, OrphanedInvitation, State


class ForAnother(NotFound):
    """An invitation by name, between two other players."""


def find_invitation(invitation_id: str, viewer: Player | None, *, lock: bool = False) -> Invitation:
    """Its `state` may differ from the stored one, and is not for saving."""
    rows = Invitation.objects.filter(pk=invitation_id)
    found = (rows.select_for_update() if lock else rows.with_players()).first()
    viewer_id = viewer.pk if viewer else None
    if found is None and OrphanedInvitation.objects.filter(pk=invitation_id).exists():
        raise NotFound(_("The other player has left the club, so this invitation is gone."))
    if found is None:
        raise NotFound(_("There is no such invitation. Ask for a new link."))
    if found.opponent_id and viewer_id not in (found.host_id, found.opponent_id):
        raise ForAnother(_("This invitation is for another account."))
    if viewer and _hidden_by_a_block(found, viewer):
        found.state, found.match = State.WITHDRAWN, None
    elif found.state == State.OPEN:
        if found.expires_at <= timezone.now() and rows.lapsed().exists():
            found.state = State.EXPIRED
        elif not may_play(found.host):
            found.state = State.WITHDRAWN
    return found


def _hidden_by_a_block(invitation: Invitation, viewer: Player) -> bool:
    """A block must look like a change of mind, so whatever happens after it stays hidden too."""
    blocks = blocks_between(viewer, invitation.host)
    if invitation.closed_at:
        blocks = blocks.filter(since__lt=invitation.closed_at)
    return blocks.exists()


def why_closed(invitation: Invitation) -> Conflict:
    code, message = {
        State.ACCEPTED: ("seat_taken", _("This seat is already taken.")),
        State.DECLINED: ("declined", _("This invitation was declined.")),
        State.WITHDRAWN: ("withdrawn", _("This invitation was withdrawn.")),
        State.EXPIRED: ("expired", _("This invitation has expired.")),
    }[State(invitation.state)]
    return Conflict(code, message)
