from ginclub.sweeps import sweep
from lobby import invitations


@sweep(every=10, queue="chores")
def expire_invitations() -> None:
    invitations.expire_lapsed()


@sweep(every=3600, queue="chores")
def forget_invitations() -> None:
    invitations.forget_old()
