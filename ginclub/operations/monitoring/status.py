"""The club's state as one admin may know it, for the status page and its twin in the API."""

import math
from typing import Any

from django.utils.translation import gettext as _

from ginclub import __version__
from ginclub.accounts.models import Player
from ginclub.errors import Forbidden
from ginclub.models import Outage
from ginclub.operations.checkup.examination import examine
from ginclub.operations.checkup.findings import State
from ginclub.operations.monitoring import latency
from ginclub.operations.monitoring.figures import Figure, figures

OUTAGES_SHOWN = 5


def club_status(*, admin: Player) -> dict[str, Any]:
    if not admin.is_staff:
        raise Forbidden("not_allowed", _("You are not allowed to do this."))
    checks = [
        {"name": check.name, "label": check.label, "state": finding.state, "text": finding.text}
        for check, finding in examine(admin)
    ]
    shown = [
        *figures(admin),
        Figure("ginclub_move_median_seconds", _("A usual move"), latency.percentile(0.5)),
        Figure("ginclub_move_p99_seconds", _("The slowest move in 100"), latency.percentile(0.99)),
    ]
    return {
        "release": __version__,
        "healthy": all(check["state"] != State.FAULT for check in checks),
        "checks": checks,
        "figures": [
            {"name": name, "label": label, "value": None if value == math.inf else value}
            for name, label, value in shown
        ],
        "outages": list(Outage.objects.order_by("-end").values("start", "end")[:OUTAGES_SHOWN]),
    }
