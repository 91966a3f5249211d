from typing import Any

from django.dispatch import receiver

from games.review.api import LinkSerializer
from games.review.models import ReplayLink
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    links = ReplayLink.objects.filter(shared_by=player).select_related("shared_by")
    shape = LinkSerializer().to_representation
    return {"shared_replays": map(shape, links.order_by("shared_at", "pk").iterator())}
