from typing import Any

from django.dispatch import receiver

from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from ginclub.setup.models import Change


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    # Without the details, since a token can fetch an export.
    changes = Change.objects.filter(by=player)
    return {"owners_changes": [{"at": one.at.isoformat(), "kind": one.kind} for one in changes]}
