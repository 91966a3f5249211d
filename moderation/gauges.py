from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext, pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.operations.checkup.findings import Check, Finding, checks_requested, fault, ok
from ginclub.operations.monitoring.figures import Figure, figures_requested
from moderation.cases import queue


@receiver(figures_requested)
def overdue_complaints(viewer: Player | None, **kwargs: Any) -> Figure:
    count = queue.overdue_complaints(viewer)
    return Figure("ginclub_overdue_complaints", gettext("Overdue complaints"), count)


@receiver(figures_requested)
def overdue_appeals(viewer: Player | None, **kwargs: Any) -> Figure:
    count = queue.overdue_appeals(viewer)
    return Figure("ginclub_overdue_appeals", gettext("Overdue appeals"), count)


@receiver(checks_requested)
def complaints(viewer: Player | None, **kwargs: Any) -> Check:
    label = pgettext_lazy("check", "Complaints")
    return Check("complaints", label, lambda: check_complaints(viewer))


def check_complaints(viewer: Player | None) -> Finding:
    if count := queue.overdue_complaints(viewer) + queue.overdue_appeals(viewer):
        return fault(
            gettext("Complaints and appeals overdue: %(count)d.") % {"count": count},
            gettext("Answer them at the moderators’ desk."),
        )
    return ok(gettext("No complaint or appeal is overdue."))
