"""A player's remarks need no receiver to be deleted: they go with the player's row."""

from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from lobby.talk.api import RemarkSerializer
from lobby.talk.remarks import remarks_for


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"table_talk": map(RemarkSerializer().to_representation, remarks_for(player).iterator())}
