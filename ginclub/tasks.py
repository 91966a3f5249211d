from ginclub import limits, presence
from ginclub.sweeps import sweep


@sweep(every=600, queue="chores")
def tidy_up() -> None:
    presence.forget_old()
    limits.forget_old()
