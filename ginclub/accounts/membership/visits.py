"""The day on which a player last came, by a page or with a token."""

from contextlib import suppress

from django.db import DatabaseError
from django.utils import timezone

from ginclub.accounts.models import Player


def note_visit(player: Player, **guesses: str | None) -> None:
    """A player's language and zone come from their browser at first, and are then their own."""
    new: dict[str, object] = {
        name: value for name, value in guesses.items() if value and not getattr(player, name)
    }
    if player.last_visit != (today := timezone.now().date()):
        new["visited_on"] = today
    for name, value in new.items():
        setattr(player, name, value)
    if new:
        with suppress(DatabaseError):  # not worth a page, as when the disk is full
            player.save(update_fields=list(new))
