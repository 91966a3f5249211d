"""How promptly the club answers complaints, for anyone to see."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from statistics import median

from django.db.models import F
from django.utils import timezone

from moderation.cases.filing import time_to_answer
from moderation.models import Complaint

PERIOD = timedelta(days=90)


@dataclass(frozen=True)
class AnswerTimes:
    as_of: datetime
    answered: int
    in_time: int
    median_seconds: int | None
    limit_seconds: int


def answer_times() -> AnswerTimes:
    """Only what was answered before midnight UTC, so the figures stand still for a whole day."""
    midnight = datetime.combine(timezone.now().astimezone(UTC), time(), UTC)
    answered = Complaint.objects.filter(decided_at__gte=midnight - PERIOD, decided_at__lt=midnight)
    waits = list(answered.values_list(F("decided_at") - F("filed_at"), flat=True))
    return AnswerTimes(
        as_of=midnight,
        answered=len(waits),
        in_time=answered.filter(decided_at__lte=F("due_at")).count(),
        median_seconds=round(median(wait.total_seconds() for wait in waits)) if waits else None,
        limit_seconds=round(time_to_answer().total_seconds()),
    )
