"""Telling a player that they are invited. Nothing says that an invitation was accepted."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import TooFast
from ginclub.notices import outbox
from ginclub.notices.messages import Message, writer
from ginclub.notices.models import NoticeKind
from ginclub.state.rate_limits import Rate
from ginclub.text.times import date_and_time
from lobby.invitations.labels import terms_line
from lobby.invitations.lists import invitations_to
from lobby.members.roster import may_play
from lobby.models import Invitation

# Past this, invitations still reach the lobby, but cannot be used to flood a mailbox.
FROM_ONE_HOST = Rate("invitation_notices", 10, 86400, "")


def post_invitation(invitation: Invitation, opponent: Player) -> None:
    draft = outbox.Draft(
        player=opponent,
        kind=NoticeKind.INVITATION,
        writer="lobby.invitation",
        facts={"invitation": invitation.pk},
        topic=invitation.place,
    )
    with suppress(TooFast):
        FROM_ONE_HOST.spend(f"{invitation.host_id}:{opponent.pk}")
        outbox.post(draft)


@writer("lobby.invitation")
def word_invitation(player: Player, facts: dict[str, Any]) -> Message | None:
    invitation = invitations_to(player).filter(pk=facts["invitation"]).first()
    if invitation is None or not may_play(player):
        return None
    again = invitation.rematch_of_id
    subject = _("%(name)s offers a rematch") if again else _("%(name)s invites you to play gin")
    until = _("The seat is yours until %(time)s.") % {"time": date_and_time(invitation.expires_at)}
    return Message(
        subject % {"name": invitation.host.name},
        [f"{terms_line(invitation.terms)}.", until],
        invitation.get_absolute_url(),
        _("See the invitation"),
    )
