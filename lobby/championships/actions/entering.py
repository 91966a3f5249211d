"""Entering a championship, and withdrawing from it."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Match
from games.play.moves import resign_all
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_may_play, check_not_a_program
from ginclub.errors import Conflict
from ginclub.state import presence
from lobby.championships.actions.lookup import find_championship
from lobby.championships.actions.results import note_change
from lobby.championships.models import Championship, ChampionshipStatus, Entrant, Participant

MOST_ENTRANTS = 2000


@transaction.atomic
def enter(*, championship_id: str, player: Player) -> Championship:
    championship = find_championship(championship_id, lock=True)
    player = lock_players(player.pk)[player.pk]
    check_may_play(player)
    check_not_a_program(player)
    if championship.status != ChampionshipStatus.OPEN:
        raise Conflict("entries_closed", _("This championship takes no more entries."))
    if championship.entrants.exclude(player=player).count() >= MOST_ENTRANTS:
        message = _("This championship is full: it takes %(most)d players.")
        raise Conflict("full", message % {"most": MOST_ENTRANTS})
    championship.entrants.get_or_create(player=player)
    presence.announce()
    return championship


@transaction.atomic
def withdraw(*, championship_id: str, player: Player, resigning: bool = True) -> None:
    """Once it has started, this resigns the player's matches that still count.

    A page drawn before the start gave no warning of that, and is not `resigning`.
    """
    championship = find_championship(championship_id, lock=True)
    lock_players(player.pk)
    if championship.status == ChampionshipStatus.OPEN:
        championship.entrants.filter(player=player).delete()
        presence.announce()
    elif participant := _still_playing(championship, player):
        if not resigning:
            message = _("The championship has just started, so withdrawing now loses your matches.")
            raise Conflict("started", message)
        counting = participant.counting().values("match")
        resign_all(player=player, matches=Match.objects.filter(pk__in=counting))
        participant.withdrawn = True
        participant.save(update_fields=["withdrawn"])
        note_change(participant.group_id)


def strike_off(*, program: Player) -> None:
    """Leaving one that has started would resign matches, which only the player may decide."""
    if playing := _playing(program).select_related("group__stage__championship").first():
        message = _("A program cannot play in a championship. Withdraw from “%(name)s” first.")
        name = playing.group.stage.championship.name
        raise Conflict("in_championship", message % {"name": name})
    Entrant.objects.filter(player=program, championship__status=ChampionshipStatus.OPEN).delete()
    presence.announce()


def is_in(championship: Championship, player: Player) -> bool:
    """Entered, and neither withdrawn nor knocked out."""
    if championship.status == ChampionshipStatus.OPEN:
        return championship.entrants.filter(player=player).exists()
    return _still_playing(championship, player) is not None


def _still_playing(championship: Championship, player: Player) -> Participant | None:
    return _playing(player).filter(group__stage__championship=championship).first()


def _playing(player: Player) -> QuerySet[Participant]:
    return Participant.objects.filter(group__stage__closed_at=None, player=player, withdrawn=False)
