"""Posting the notices about an invitation. Nothing says that one was accepted: the turn does."""

from contextlib import suppress

from ginclub.accounts.models import Player
from ginclub.errors import TooFast
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state.rate_limits import Rate
from lobby.models import Invitation

# Past this, invitations still reach the lobby, but cannot be used to flood a mailbox.
FROM_ONE_HOST = Rate("invitation_notices", 10, 86400, "")


def post_invitation(invitation: Invitation, opponent: Player) -> None:
    with suppress(TooFast):
        FROM_ONE_HOST.spend(f"{invitation.host_id}:{opponent.pk}")
        _post(invitation, opponent, "lobby.invitation")


def post_declined(invitation: Invitation) -> None:
    _post(invitation, invitation.host, "lobby.declined")


def _post(invitation: Invitation, player: Player, writer: str) -> None:
    draft = outbox.Draft(
        player=player,
        kind=NoticeKind.INVITATION,
        writer=writer,
        facts={"invitation": invitation.pk},
        topic="" if player == invitation.host else invitation.place,
    )
    outbox.post(draft)
