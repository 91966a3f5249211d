"""What the status page and the metrics say of the matches."""

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match
from ginclub.accounts.models import Player
from ginclub.operations.monitoring.figures import gauge


@gauge("ginclub_running_matches", _("Matches being played"))
def running(viewer: Player | None) -> float:
    return Match.objects.filter(deadline__isnull=False).count()  # the index alone can answer


@gauge("ginclub_deadline_lag_seconds", _("Delay in settling turns"))
def deadline_lag(viewer: Player | None) -> float:
    """A clock that ticks may still be working through a backlog."""
    now = timezone.now()
    due = Match.objects.filter(deadline__lte=now, club_player_due_at=None)
    return float((now - (due.aggregate(oldest=Min("deadline"))["oldest"] or now)).total_seconds())
