from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from ginclub.accounts.models import Player
from ginclub.operations.checkup.findings import Finding, check, fault, ok
from ginclub.operations.monitoring.figures import gauge
from moderation.cases import queue


@gauge("ginclub_overdue_complaints", gettext_lazy("Overdue complaints"))
def overdue_complaints(viewer: Player | None) -> float:
    return queue.overdue_complaints(viewer)


@gauge("ginclub_overdue_appeals", gettext_lazy("Overdue appeals"))
def overdue_appeals(viewer: Player | None) -> float:
    return queue.overdue_appeals(viewer)


@check("complaints", pgettext_lazy("check", "Complaints"))
def check_complaints(viewer: Player | None) -> Finding:
    if count := queue.overdue_complaints(viewer) + queue.overdue_appeals(viewer):
        return fault(
            gettext("Complaints and appeals overdue: %(count)d.") % {"count": count},
            gettext("Answer them at the moderators’ desk."),
        )
    return ok(gettext("No complaint or appeal is overdue."))
