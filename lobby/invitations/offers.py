"""Offering a seat, and what can become of the offer."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import ClubPlayer, Match
from games.play.moves import start_match
from games.terms import Pace, Terms
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player, new_secret
from ginclub.accounts.rights import check_may_play
from ginclub.errors import Conflict, Forbidden, Malformed, TooFast
from ginclub.notices import outbox
from ginclub.notices.models import NoticeKind
from ginclub.state import presence
from ginclub.state.rate_limits import Rate
from lobby.invitations.lookup import find_invitation, why_closed
from lobby.members.blocks import has_blocked, is_blocked
from lobby.models import (
    KEPT_AFTER_EXPIRY,
    Invitation,
    InvitationQuerySet,
    OrphanedInvitation,
    State,
)
from lobby.ratings.changes import Unrated, unrate
from lobby.ratings.lookup import may_be_rated

LIFETIMES = {Pace.DAILY: timedelta(days=14), Pace.LIVE: timedelta(minutes=10)}
LONGEST_ENTROPY = 200
STEP = 200  # rows in one write, for which a move may have to wait
INVITATIONS = Rate(
    "invitations", 2000, 3600, gettext_lazy("You may make at most %(most)d invitations an hour.")
)
# Past this, invitations still reach the lobby, but cannot be used to flood a mailbox.
NOTICES_FROM_A_HOST = Rate("invitation_notices", 10, 86400, "")


@transaction.atomic
def invite(
    *,
    host: Player,
    terms: Terms,
    opponent: Player | None = None,
    public: bool = False,
    club_player: ClubPlayer | None = None,
    entropy: str = "",
    rematch_of: Match | None = None,
) -> Invitation:
    """With none of `opponent`, `public` and `club_player`, it is for whoever has the link."""
    if sum(map(bool, (opponent, public, club_player))) > 1:
        message = _("Choose one: an opponent by name, an open table or a club player.")
        raise Malformed("one_guest", message)
    if opponent == host:
        raise Malformed("own_name", _("That is your own name. Invite someone else."))
    check_may_be_rated(terms, club_player, host, opponent)
    locked = lock_players(*(player.pk for player in (host, opponent) if player))[host.pk]
    check_may_play(locked)
    if opponent and has_blocked(player=host, other=opponent):
        raise Conflict("you_block_them", _("You have blocked this player. Unblock them first."))
    INVITATIONS.spend(host.pk)
    invitation = Invitation.objects.create(
        host=host,
        opponent=opponent,
        public=public,
        rematch_of=rematch_of,
        **terms.as_columns(),
        secret=locked.next_secret,
        entropy=entropy,
        expires_at=timezone.now() + LIFETIMES[Pace(terms.pace)],
    )
    host.next_secret = new_secret()
    host.save(update_fields=["next_secret"])
    if club_player:
        _seat(invitation, club_player, entropy="")
    elif opponent and not is_blocked(host, opponent):
        with suppress(TooFast):
            NOTICES_FROM_A_HOST.spend(f"{host.pk}:{opponent.pk}")
            _tell(opponent, "lobby.invitation", invitation, topic=invitation.place)
    presence.announce()
    return invitation


def _tell(player: Player, writer: str, invitation: Invitation, topic: str = "") -> None:
    """Nothing says that an invitation was accepted: the turn does."""
    kind, facts = NoticeKind.INVITATION, {"invitation": invitation.pk}
    outbox.post(outbox.Draft(player=player, kind=kind, writer=writer, facts=facts, topic=topic))


def has_a_program(*seated: Player | ClubPlayer | None) -> bool:
    return any(isinstance(one, ClubPlayer) or one.is_program for one in seated if one)


def check_may_be_rated(terms: Terms, *seated: Player | ClubPlayer | None) -> None:
    if terms.rated and (has_a_program(*seated) or not may_be_rated(terms.rules)):
        message = _("Only a match between people to 100 or more can be rated.")
        raise Malformed("cannot_be_rated", message)


@transaction.atomic
def accept(*, invitation_id: str, guest: Player, entropy: str = "") -> tuple[Match, bool]:
    """The match, and whether it is new: a guest who asks twice gets the same one."""
    players = lock_players(find_invitation(invitation_id, guest).host_id, guest.pk)
    invitation = find_invitation(invitation_id, guest, lock=True)
    if invitation.match and invitation.match.guest_id == guest.pk:
        return invitation.match, False
    check_may_play(players[guest.pk])
    if invitation.state != State.OPEN:
        raise why_closed(invitation)
    if invitation.host_id == guest.pk:
        raise Forbidden("own_invitation", _("This is your own invitation. Send it to a partner."))
    if invitation.rated and invitation.public and players[guest.pk].is_program:
        raise Conflict("for_people", _("A program cannot sit down at a rated open table."))
    match = _seat(invitation, guest, entropy=entropy)
    if match.rated and has_a_program(*players.values()):  # it got the link, or was marked since
        unrate(match, Unrated.PROGRAM)
    return match, True


def _seat(invitation: Invitation, guest: Player | ClubPlayer, *, entropy: str) -> Match:
    match = start_match(
        host=invitation.host,
        guest=guest,
        terms=invitation.terms,
        secret=invitation.secret,
        entropy=(invitation.entropy, entropy),
    )
    invitation.match = match
    _close(invitation, State.ACCEPTED)
    if invitation.rematch_of_id:  # the guest's own offer, if the two could not see each other's
        Invitation.objects.filter(rematch_of=invitation.rematch_of_id).close(State.WITHDRAWN)
    return match


@transaction.atomic
def decline(*, invitation_id: str, player: Player) -> Invitation:
    invitation = find_invitation(invitation_id, player, lock=True)
    if invitation.opponent_id != player.pk:
        raise Forbidden("not_invited", _("Only an invitation in your name can be declined."))
    is_news = invitation.state == State.OPEN
    _close(invitation, State.DECLINED)
    if is_news:
        _tell(invitation.host, "lobby.declined", invitation)
    return invitation


@transaction.atomic
def withdraw(*, invitation_id: str, player: Player) -> Invitation:
    invitation = find_invitation(invitation_id, player, lock=True)
    if invitation.host_id != player.pk:
        raise Forbidden("not_the_host", _("Only its host can withdraw an invitation."))
    return _close(invitation, State.WITHDRAWN)


def _close(invitation: Invitation, state: State) -> Invitation:
    if invitation.state not in (State.OPEN, state):
        raise why_closed(invitation)
    invitation.state = state
    invitation.closed_at = invitation.closed_at or timezone.now()
    invitation.save(update_fields=["state", "closed_at", "match"])
    if invitation.opponent_id:
        outbox.cancel(invitation.place)
    presence.announce()
    return invitation


def withdraw_all(*, player: Player) -> None:
    for ids in _in_steps(Invitation.objects.filter(host=player, state=State.OPEN)):
        Invitation.objects.filter(pk__in=ids).close(State.WITHDRAWN)
    presence.announce()


def leave_orphans(*, player: Player) -> None:
    """A leaver's invitations go with their account, and others may still hold the links."""
    theirs = Invitation.objects.filter(Q(host=player) | Q(opponent=player))
    recent = theirs.filter(expires_at__gt=timezone.now() - KEPT_AFTER_EXPIRY)
    for ids in _in_steps(recent):
        orphans = [OrphanedInvitation(pk=pk) for pk in ids]
        OrphanedInvitation.objects.bulk_create(orphans, ignore_conflicts=True)


def _in_steps(invitations: InvitationQuerySet) -> list[list[str]]:
    ids = list(invitations.values_list("pk", flat=True))
    return [ids[start : start + STEP] for start in range(0, len(ids), STEP)]
