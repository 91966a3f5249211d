"""The frame's own figures.

An admin may be a party to a complaint, so a figure for one counts nothing that a complaint moves.
"""

import math

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ginclub.accounts.models import Player
from ginclub.notices.backlog import overdue_notices
from ginclub.notices.models import NoticeKind
from ginclub.operations.backups.taking import last_backup
from ginclub.operations.https import check  # noqa: F401 - it registers itself
from ginclub.operations.monitoring.failures import failing_rows
from ginclub.operations.monitoring.figures import gauge
from ginclub.state.uptime import Uptime


@gauge("ginclub_clock_lag_seconds", _("Since the clock’s last tick"))
def clock_lag(viewer: Player | None) -> float:
    uptime = Uptime()
    if uptime.pulse is None:
        return math.inf
    return max((uptime.now - uptime.pulse.clock_at).total_seconds(), 0)


@gauge("ginclub_outbox_backlog", _("Overdue notices"))
def outbox_backlog(viewer: Player | None) -> float:
    return overdue_notices(but=[NoticeKind.MODERATION] if viewer else [])


@gauge("ginclub_failing_rows", _("Stuck background jobs"))
def rows_failing(viewer: Player | None) -> float:
    rows = failing_rows()
    return (rows.filter(for_admins=True) if viewer else rows).count()


@gauge("ginclub_backup_age_seconds", _("Since the last backup"))
def backup_age(viewer: Player | None) -> float:
    made_at = last_backup()
    return max((timezone.now() - made_at).total_seconds(), 0) if made_at else math.inf


@gauge("ginclub_players", _("Players in the club"))
def players(viewer: Player | None) -> float:
    return Player.objects.members().count()
