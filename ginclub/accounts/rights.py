"""What a player may do."""

from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.text.times import date_and_time


def why_barred(player: Player) -> Forbidden | None:
    """Why they cannot start a match, if they cannot."""
    if player.is_banned:
        return Forbidden("banned", _("You are banned from the club, and cannot start a match."))
    if player.suspended_until and player.is_suspended:
        message = _("You cannot start a new match until %(time)s.")
        return Forbidden("suspended", message % {"time": date_and_time(player.suspended_until)})
    if player.must_confirm:
        message = _("Confirm your address by the link in our mail before you start a match.")
        return Forbidden("unconfirmed", message)
    return None


def may_play(player: Player) -> bool:
    return player.is_active and why_barred(player) is None


def check_may_play(player: Player) -> None:
    if refusal := why_barred(player):
        raise refusal


def check_not_a_program(player: Player) -> None:
    if player.is_program:
        raise Forbidden("program", _("This is only for people, and this account is a program."))


def check_admin(player: Player) -> None:
    if not player.is_staff:
        raise Forbidden("not_an_admin", _("Only an admin may do this."))
