"""What the outbox owes."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from ginclub.notices.models import Notice
from ginclub.notices.outbox import channel_names

GRACE = timedelta(minutes=1)


def channels_with_work() -> list[str]:
    due = Notice.objects.filter(channel__in=channel_names(), due_at__lte=timezone.now())
    return list(due.values_list("channel", flat=True).distinct())


def overdue_notices(*, but: Collection[str] = ()) -> int:
    """Those that failed to go, or that no worker has taken for a minute. A held one is neither."""
    notices = Notice.objects.exclude(kind__in=but)
    untaken = notices.filter(
        channel__in=channel_names(), due_at__lt=timezone.now() - GRACE, failures=0
    )
    return untaken.count() + notices.filter(failures__gt=0).count()
