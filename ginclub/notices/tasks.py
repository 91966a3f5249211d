from ginclub.notices.backlog import channels_with_work
from ginclub.notices.channels.base import channel_names
from ginclub.notices.lease import send_due
from ginclub.notices.outbox import wake_channel
from ginclub.sweeps import sweep


@sweep(every=1, queue="notices")
def look_for_notices() -> None:
    """One query for an idle club."""
    for channel in channels_with_work():
        wake_channel(channel)


def _add_sweep(channel: str) -> None:
    """Each channel has its own, such as `send_mail`, and so delays no other."""

    def send() -> None:
        send_due(channel)

    send.__name__ = f"send_{channel}"
    # Celery names a task after a function of this module, so it is made one.
    globals()[send.__name__] = sweep(every=60, queue="notices")(send)


for _name in channel_names():
    _add_sweep(_name)
