from django.utils.translation import gettext_lazy as _

from ginclub.accounts.models import Player
from ginclub.operations.monitoring.figures import gauge
from moderation.cases import queue


@gauge("ginclub_overdue_complaints", _("Overdue complaints"))
def overdue_complaints(viewer: Player | None) -> float:
    return queue.overdue_count(viewer)
