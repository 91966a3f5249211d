"""The figures on the status page and in the metrics.

An admin may be a party to a complaint, so a figure for one counts nothing that a complaint moves.
"""

import math
from datetime import datetime
from typing import Any, NamedTuple

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from ginclub.accounts.models import Player
from ginclub.notices.backlog import overdue_notices
from ginclub.notices.models import NoticeKind
from ginclub.operations.backups.history import last_backup
from ginclub.operations.models import FailedRow
from ginclub.state.uptime import Uptime

# Sent with `viewer`, as `figures` has it. A receiver returns a `Figure`.
figures_requested = Signal()


class Figure(NamedTuple):
    name: str  # the metric's
    label: str
    value: float  # infinite where there is nothing to measure


def figures(viewer: Player | None) -> list[Figure]:
    """For the admin who is looking, or with none, for Prometheus."""
    pulse, failing = Uptime().pulse, FailedRow.objects.recent()
    clock_lag = _age(pulse.clock_at if pulse else None)
    backlog = overdue_notices(but=[NoticeKind.MODERATION] if viewer else [])
    stuck = failing.filter(for_admins=True) if viewer else failing
    of_apps: list[Any] = figures_requested.send(None, viewer=viewer)
    return [
        Figure("ginclub_clock_lag_seconds", _("Since the clock’s last tick"), clock_lag),
        Figure("ginclub_outbox_backlog", _("Overdue notices"), backlog),
        Figure("ginclub_failing_rows", _("Stuck background jobs"), stuck.count()),
        Figure("ginclub_backup_age_seconds", _("Since the last backup"), _age(last_backup())),
        Figure("ginclub_players", _("Players in the club"), Player.objects.members().count()),
        *(figure for _receiver, figure in of_apps),
    ]


def _age(moment: datetime | None) -> float:
    return max((timezone.now() - moment).total_seconds(), 0) if moment else math.inf
