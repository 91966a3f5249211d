from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from lobby.news.models import Reader


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    reader = Reader.objects.filter(player=player).first() or Reader()
    return {"weekly_letter": {"written_on": reader.written_on, "unanswered": reader.unanswered}}
