from django.contrib.sessions.backends.db import SessionStore

from ginclub.sweeps import sweep


@sweep(every=3600, queue="chores")
def forget_expired_sessions() -> None:
    SessionStore.clear_expired()
