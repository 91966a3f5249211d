from ginclub.operations.backups.offsite import send_copy_if_due
from ginclub.operations.backups.scheduled import back_up_if_due
from ginclub.operations.models import FailedRow
from ginclub.sweeps import sweep


@sweep(every=600, queue="chores")
def back_up() -> None:
    back_up_if_due()
    send_copy_if_due()


@sweep(every=3600, queue="chores")
def forget_failures() -> None:
    FailedRow.objects.exclude(pk__in=FailedRow.objects.recent()).delete()
