from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, player_leaving
from lobby.afterword.api import KudosSerializer
from lobby.afterword.authority import authority_of
from lobby.afterword.kudos import kudos_for
from lobby.afterword.models import Kudos


@receiver(player_leaving)
def erase_words(player: Player, **kwargs: Any) -> None:
    """The nameless rows stay, so that nobody loses Authority because a partner left."""
    Kudos.objects.filter(giver=player).update(text="", phrase="")


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    shape = KudosSerializer(context={"reader": player})
    kudos = map(shape.to_representation, kudos_for(player).iterator())
    return {"authority": authority_of(player), "kudos": kudos}
