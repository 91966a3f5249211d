from ginclub.notices.backlog import channels_with_work
from ginclub.notices.channels.base import send_due
from ginclub.notices.outbox import wake_channel
from ginclub.sweeps import sweep


@sweep(every=1, queue="notices")
def look_for_notices() -> None:
    """One query for an idle club. Each channel has a sweep of its own, and so delays no other."""
    for channel in channels_with_work():
        wake_channel(channel)


@sweep(every=60, queue="notices")
def send_due_mail() -> None:
    send_due("mail")


@sweep(every=60, queue="notices")
def send_due_push() -> None:
    send_due("push")
