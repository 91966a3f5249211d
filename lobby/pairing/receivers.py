from typing import Any

from django.dispatch import receiver

from games.models import Match
from games.signals import match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import account_reclaimed, export_requested, marked_as_program
from lobby.pairing.api import WishSerializer
from lobby.pairing.models import Call, Wish
from lobby.pairing.wishes import note_ending, wish_of


@receiver(match_ended)
def make_room(match: Match, **kwargs: Any) -> None:
    note_ending(match)


@receiver([account_reclaimed, marked_as_program])
def forget_the_wish(player: Player, **kwargs: Any) -> None:
    """A stranger may have made it, or the account is no longer a person's."""
    Wish.objects.filter(player=player).delete()


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    wish, calls = wish_of(player), Call.objects.filter(player=player).order_by("at")
    times = {
        "chosen_at": wish.chosen_at,
        "asked_at": wish.asked_at,
        "called_to_tables_at": list(calls.values_list("at", flat=True)),
    }
    return {"pairing": {**WishSerializer(wish).data, **times}}
