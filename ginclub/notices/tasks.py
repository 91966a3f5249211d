from ginclub.notices.backlog import channels_with_work
from ginclub.notices.channels.mail.sweep import send_due_mail
from ginclub.notices.channels.push.sweep import send_due_pushes
from ginclub.sweeps import sweep, wake


@sweep(every=1, queue="notices")
def look_for_notices() -> None:
    """One query for an idle club. Each channel is a sweep of its own, and delays no other."""
    for channel in channels_with_work():
        wake(f"{__name__}.send_{channel}")


@sweep(every=60, queue="notices")
def send_mail() -> None:
    send_due_mail()


@sweep(every=60, queue="notices")
def send_push() -> None:
    send_due_pushes()
