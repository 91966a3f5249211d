"""A match for someone who has no partner."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, Window
from django.db.models.functions import RowNumber

from games.models import ClubPlayer
from games.rules.variants import Rules, write_rules
from games.terms import Pace, Terms
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_may_play
from ginclub.db.locks import take_lock
from ginclub.errors import Conflict, NotFound
from lobby.invitations.lengths import plainest
from lobby.invitations.lists import invitations_from, open_tables
from lobby.invitations.lookup import find_invitation
from lobby.invitations.offers import accept, check_may_be_rated, invite, withdraw
from lobby.models import Invitation, InvitationQuerySet
from lobby.ratings.lookup import ratings_of
from lobby.ratings.skill import RATING_BAND


@transaction.atomic
def find_partner(
    *, player: Player, terms: Terms, flexible: bool = False, entropy: str = ""
) -> Invitation:
    """Take a fitting table, or open one.

    Only the very same terms fit, because nobody may be seated at terms that they have not seen.
    A `flexible` seeker takes any number of hands at once, rated or not.
    Nobody is seated at a program's table.
    """
    check_may_play(player)
    check_may_be_rated(terms, player)
    take_lock("find_partner")  # or two who ask at once would each open a table

    def fitting(tables: InvitationQuerySet) -> InvitationQuerySet:
        return tables.filter(_fits(terms, flexible=flexible), public=True)

    rank = Window(RowNumber(), partition_by="host", order_by=["created_at", "pk"])
    of_people = open_tables(player).filter(host__is_program=False)
    oldest = fitting(of_people).alias(rank=rank).filter(rank=1)  # of each host
    tables = list(oldest.values_list("pk", "host"))
    for table, _host in _nearest_first(player, tables) if flexible or terms.rated else tables:
        with suppress(Conflict, NotFound):  # taken or withdrawn this moment
            accept(invitation_id=table, guest=player, entropy=entropy)
            return find_invitation(table, player)
    own = fitting(invitations_from(player)).first()
    return own or invite(host=player, terms=terms, public=True, entropy=entropy)


def _fits(terms: Terms, *, flexible: bool) -> Q:
    fits = Q(pace=terms.pace, on_timeout=terms.on_timeout, turn_days=terms.turn_days)
    rules, usual = write_rules(terms.rules), write_rules(Rules())
    if flexible:
        del rules["hands_at_once"]
    else:
        fits &= Q(rated=terms.rated)
    for name, value in rules.items():
        same = Q((f"rules__{name}", value))
        # A rule that is not stored has its usual value.
        fits &= same | ~Q(rules__has_key=name) if value == usual[name] else same
    return fits


def _nearest_first(player: Player, tables: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """By the host's rating. Within a band, the longest waiting stays first."""
    ratings = ratings_of({player.pk, *(host for _table, host in tables)})
    own = ratings[player.pk]
    return sorted(tables, key=lambda table: abs(ratings[table[1]] - own) // RATING_BAND)


@transaction.atomic
def play_while_waiting(
    *, invitation_id: str, player: Player, level: ClubPlayer, entropy: str = ""
) -> Invitation:
    """Play a club player on the terms of one's own invitation, which nobody has answered."""
    unanswered = find_invitation(invitation_id, player)
    if unanswered.host_id != player.pk:
        raise NotFound
    terms = plainest(unanswered.terms)
    practice = invite(host=player, terms=terms, club_player=level, entropy=entropy)
    if unanswered.pace == Pace.LIVE:  # nobody can keep two live clocks
        withdraw(invitation_id=invitation_id, player=player)
    return practice
