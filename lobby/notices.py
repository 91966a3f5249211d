"""The words of the notices about an invitation."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.wording.labels import player_name
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from ginclub.notices.messages import Message, writer
from ginclub.text.times import date_and_time
from lobby.invitations.labels import declined_line, terms_line
from lobby.invitations.lists import invitations_to
from lobby.invitations.view import view_of
from lobby.members.blocks import has_blocked
from lobby.models import Invitation


@writer("lobby.invitation")
def word_invitation(player: Player, facts: dict[str, Any]) -> Message | None:
    invitation = invitations_to(player).filter(pk=facts["invitation"]).first()
    if invitation is None or not may_play(player):
        return None
    again = invitation.rematch_of_id
    subject = _("%(name)s offers a rematch") if again else _("%(name)s invites you to play gin")
    until = _("The seat is yours until %(time)s.") % {"time": date_and_time(invitation.expires_at)}
    return Message(
        subject % {"name": player_name(invitation.host)},
        [terms_line(invitation.terms), until],
        invitation.get_absolute_url(),
        _("See the invitation"),
    )


@writer("lobby.declined")
def word_declined(player: Player, facts: dict[str, Any]) -> Message | None:
    invitation = Invitation.objects.filter(pk=facts["invitation"]).with_players().first()
    guest = invitation.opponent if invitation else None
    if invitation is None or guest is None or has_blocked(player=player, other=guest):
        return None
    lines = [terms_line(invitation.terms), _("There is always another table.")]
    return Message(declined_line(view_of(invitation)), lines, reverse("lobby"), _("Open the club"))
