from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from ginclub.accounts.membership import guests, leaving
from ginclub.accounts.signin import tickets
from ginclub.sweeps import sweep


@sweep(every=3600, queue="chores")
def forget_old_visits() -> None:
    SessionStore.clear_expired()
    # allauth counts attempts by IP address in the cache, which Django tidies only once it is full.
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM ginclub_cache WHERE expires < %s", [now])
    tickets.forget_old()
    guests.clear_away_old()


@sweep(every=60, queue="chores")
def finish_deletions() -> None:
    leaving.finish_interrupted()
