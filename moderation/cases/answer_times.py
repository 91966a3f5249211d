"""How promptly the club answers complaints, for anyone to see."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from statistics import median

from django.db.models import F, Q
from django.utils import timezone

from moderation.cases.filing import time_to_answer
from moderation.models import Complaint

PERIOD = timedelta(days=90)
FEWEST = 5  # figures from fewer would betray a complaint in a small club


@dataclass(frozen=True)
class AnswerTimes:
    as_of: datetime
    limit_seconds: int
    withheld: bool
    answered: int = 0
    in_time: int = 0
    overdue: int = 0
    median_seconds: int | None = None

    @property
    def counted(self) -> int:
        return self.answered + self.overdue


def answer_times() -> AnswerTimes:
    """As things stood at midnight UTC, so that the figures stand still for a whole day."""
    midnight = datetime.combine(timezone.now().astimezone(UTC), time(), UTC)
    answered = Complaint.objects.filter(decided_at__gte=midnight - PERIOD, decided_at__lt=midnight)
    overdue = Complaint.objects.filter(
        Q(decided_at=None) | Q(decided_at__gte=midnight), due_at__lt=midnight
    )
    waits = list(answered.values_list(F("decided_at") - F("filed_at"), flat=True))
    still_waiting = [midnight - filed for filed in overdue.values_list("filed_at", flat=True)]
    limit = round(time_to_answer().total_seconds())
    if len(waits) + len(still_waiting) < FEWEST:
        return AnswerTimes(midnight, limit, withheld=True)
    return AnswerTimes(
        midnight,
        limit,
        withheld=False,
        answered=len(waits),
        in_time=answered.filter(decided_at__lte=F("due_at")).count(),
        overdue=len(still_waiting),
        median_seconds=round(median(wait.total_seconds() for wait in (*waits, *still_waiting))),
    )
