"""Finding players, and whether they may start a match."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden, NotFound
from ginclub.text.cleaning import check_storable
from ginclub.text.times import date_and_time


def find_player(name: str) -> Player:
    check_storable(name)
    player = Player.objects.named(name.strip().removeprefix("@"))
    if player is None:
        raise NotFound(_("Nobody in the club has that name."))
    return player


def lock_players(*player_ids: int) -> dict[int, Player]:
    """Their rows as they are now. Every action here takes these locks first, in this one order."""
    rows = Player.objects.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk")
    players = {player.pk: player for player in rows}
    if len(players) < len(set(player_ids)):
        raise NotFound(_("That player has left the club."))
    return players


def may_play(player: Player) -> bool:
    return why_barred(player) is None


def host_is_barred() -> Q:
    """The opposite of `may_play`, for a query of invitations."""
    sanctioned = Q(host__banned_at__isnull=False) | Q(host__suspended_until__gt=timezone.now())
    return sanctioned | Q(host__must_confirm=True)


def why_barred(player: Player) -> Forbidden | None:
    if player.is_banned:
        return Forbidden("banned", _("You are banned from the club, and cannot start a match."))
    if player.suspended_until and player.is_suspended:
        message = _("You cannot start a new match until %(time)s.")
        return Forbidden("suspended", message % {"time": date_and_time(player.suspended_until)})
    if player.must_confirm:
        message = _("Confirm your address by the link in our mail before you start a match.")
        return Forbidden("unconfirmed", message)
    return None


def check_may_play(player: Player) -> None:
    if refusal := why_barred(player):
        raise refusal
