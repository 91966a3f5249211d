"""What the status page and the metrics say of the matches."""

from typing import Any

from django.db.models import Min
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Match
from ginclub.operations.monitoring.figures import Figure, figures_requested


@receiver(figures_requested)
def running(**kwargs: Any) -> Figure:
    count = Match.objects.filter(deadline__isnull=False).count()  # the index alone can answer
    return Figure("ginclub_running_matches", _("Matches being played"), count)


@receiver(figures_requested)
def deadline_lag(**kwargs: Any) -> Figure:
    """A clock that ticks may still be working through a backlog."""
    now = timezone.now()
    due = Match.objects.filter(deadline__lte=now, club_player_due_at=None)
    lag = now - (due.aggregate(oldest=Min("deadline"))["oldest"] or now)
    return Figure("ginclub_deadline_lag_seconds", _("Delay in settling turns"), lag.total_seconds())
