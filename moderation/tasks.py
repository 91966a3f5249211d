from django.conf import settings

from ginclub.sweeps import sweep
from moderation import alerts, leavers, sanctions
from moderation.cases import retention
from moderation.models import Complaint


# Every second if the limit is a minute or less. Four hours can spare an idle club most of those.
@sweep(every=min(max(settings.GINCLUB_COMPLAINT_SECONDS // 60, 1), 5), queue="clock")
def raise_alerts() -> None:
    alerts.raise_due_alerts()


@sweep(every=60, queue="chores")
def finish_bans() -> None:
    sanctions.resign_for_the_banned()


@sweep(every=3600, queue="chores")
def erase_closed_cases() -> None:
    retention.erase_closed(Complaint.objects.all())
    leavers.forget_lapsed()
