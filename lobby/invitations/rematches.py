"""Playing again, and how a pair stands."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from games.log.lookup import find_match
from games.models import ClubPlayer, Match
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_may_play
from ginclub.errors import Conflict
from lobby.invitations.lists import invitations_from, invitations_to
from lobby.invitations.lookup import find_invitation
from lobby.invitations.offers import accept, has_a_program, invite
from lobby.models import Invitation, State

# Built once, since that takes the ORM longer than the database takes to answer it.
_WINS = Match.objects.values_list("host", "winner").annotate(Count("pk"))


def wins_between(match: Match) -> tuple[int, int]:
    """The matches that these two have won against each other, by the seats of this one."""
    if match.host_id is None or not (match.guest_id or match.club_player):
        return 0, 0
    if match.guest_id:
        pair = match.host_id, match.guest_id
        theirs = _WINS.filter(host__in=pair, guest__in=pair)
    else:
        theirs = _WINS.filter(host=match.host_id, club_player=match.club_player)
    wins = [0, 0]
    for host, winner, matches in theirs:
        if winner is not None:
            wins[winner if host == match.host_id else 1 - winner] += matches
    return wins[0], wins[1]


def rematch_offer(match: Match, player: Player) -> Invitation | None:
    """The one that was accepted, or else the opponent's, or else this player's own."""
    accepted = Invitation.objects.filter(state=State.ACCEPTED).with_players()
    for offers in (accepted, invitations_to(player), invitations_from(player)):
        if offer := offers.filter(rematch_of=match).first():
            return offer
    return None


def was_declined(match: Match, player: Player) -> bool:
    """Whether the opponent declined this player's latest offer."""
    own = Invitation.objects.filter(rematch_of=match, host=player).order_by("created_at", "pk")
    return own.values_list("state", flat=True).last() == State.DECLINED


@transaction.atomic
def ask_for_rematch(*, match_id: str, player: Player, entropy: str = "") -> Invitation:
    """The first to ask hosts it and the second sits down, however often each of them asks."""
    match = find_match(match_id, player)
    opponent = match.opponent_of(player)
    if match.is_running:
        raise Conflict("match_not_over", _("Finish this match first."))
    if match.closes_at:
        raise Conflict("one_try", _("The deal of the day is played only once."))
    if not (opponent or match.club_player):
        raise Conflict("opponent_left", _("That player has left the club."))
    check_may_play(lock_players(*(one.pk for one in (player, opponent) if one))[player.pk])
    offer = rematch_offer(match, player)
    if offer is None:
        return invite(
            host=player,
            terms=replace(match.terms, rated=match.rated and not has_a_program(player, opponent)),
            opponent=opponent,
            club_player=ClubPlayer(match.club_player) if match.club_player else None,
            entropy=entropy,
            rematch_of=match,
        )
    if offer.state == State.OPEN and offer.host_id != player.pk:
        accept(invitation_id=offer.pk, guest=player, entropy=entropy)
    return find_invitation(offer.pk, player)
