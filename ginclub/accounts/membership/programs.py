"""Accounts that a program plays for. The apps above show it, and keep them out of honours."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.signals import marked_as_program, play_checked
from ginclub.errors import Conflict


@transaction.atomic
def set_program(*, player: Player, is_program: bool) -> None:
    """The mark can be taken back until the account has been in a match with it."""
    locked = lock_players(player.pk)[player.pk]
    if is_program == locked.is_program:
        return
    if is_program:
        marked_as_program.send(None, player=player)
    elif _has_played_as_one(locked):
        message = _("This account has played as a program, so it stays one for good.")
        raise Conflict("program_for_good", message)
    player.is_program, player.program_since = is_program, timezone.now() if is_program else None
    player.save(update_fields=["is_program", "program_since"])


def _has_played_as_one(program: Player) -> bool:
    answers = play_checked.send(
        None, player=program, since=program.program_since or program.joined_at
    )
    return any(answer for _receiver, answer in answers)
