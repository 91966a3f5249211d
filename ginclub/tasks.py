from ginclub.state import presence, rate_limits, uptime
from ginclub.sweeps import sweep


@sweep(every=600, queue="chores")
def tidy_up() -> None:
    presence.forget_old()
    rate_limits.forget_old()
    uptime.forget_old_servers()
