"""A match for someone who has no partner."""

import zlib
from contextlib import suppress

from django.db import connection, transaction

from games.models import ClubPlayer
from games.rules.variants import write_rules
from games.terms import Pace, Terms
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, NotFound
from lobby.invitations.lists import invitations_from, open_tables
from lobby.invitations.lookup import find_invitation
from lobby.invitations.offers import accept, invite, withdraw
from lobby.members.roster import check_may_play
from lobby.models import Invitation


@transaction.atomic
def find_partner(*, player: Player, terms: Terms, entropy: str = "") -> Invitation:
    """Take the table that has waited longest, or open one.

    Only the very same terms fit, because nobody may be seated at terms that they have not seen.
    """
    check_may_play(player)
    _wait_for_other_seekers()
    rules = {f"rules__{name}": value for name, value in write_rules(terms.rules).items()}
    fitting = {"public": True, "pace": terms.pace, "on_timeout": terms.on_timeout, **rules}
    for table_id in open_tables(player).filter(**fitting).values_list("pk", flat=True):
        with suppress(Conflict, NotFound):  # taken or withdrawn this moment
            accept(invitation_id=table_id, guest=player, entropy=entropy)
            return find_invitation(table_id, player)
    own = invitations_from(player).filter(**fitting).first()
    return own or invite(host=player, terms=terms, public=True, entropy=entropy)


def _wait_for_other_seekers() -> None:
    """Or two who ask at once would each open a table. SQLite has one writer at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(b"find_partner")])


@transaction.atomic
def play_while_waiting(
    *, invitation_id: str, player: Player, level: ClubPlayer, entropy: str = ""
) -> Invitation:
    """Play a club player on the terms of one's own invitation, which nobody has answered."""
    unanswered = find_invitation(invitation_id, player)
    if unanswered.host_id != player.pk:
        raise NotFound
    practice = invite(host=player, terms=unanswered.terms, club_player=level, entropy=entropy)
    if unanswered.pace == Pace.LIVE:  # nobody can keep two live clocks
        withdraw(invitation_id=invitation_id, player=player)
    return practice
