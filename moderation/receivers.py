from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested, player_leaving
from moderation.api.shapes import ComplaintSerializer, RevocationSerializer, SanctionSerializer
from moderation.cases import retention
from moderation.models import Complaint
from moderation.sanctions import revocations_of, sanctions_of


@receiver(player_leaving)
def erase_words(player: Player, **kwargs: Any) -> None:
    retention.forget_party(player)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {
        "complaints": ComplaintSerializer(Complaint.objects.filed_by(player), many=True).data,
        "sanctions": SanctionSerializer(sanctions_of(player), many=True).data,
        "revocations": RevocationSerializer(revocations_of(player), many=True).data,
    }
