"""What the club's processes share."""

from django.conf import settings
from django.db import models


class Key(models.Model):
    """A value that the club makes for itself and keeps, such as a signing key."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name


class Pulse(models.Model):
    """The single row that says until when moves were taken, and when the clock last ticked."""

    web_at = models.DateTimeField()
    clock_at = models.DateTimeField()
    down_since = models.DateTimeField(null=True)  # set while one is back and the other is not
    last_outage_end = models.DateTimeField(null=True)  # spares most moves a look at the outages

    def __str__(self) -> str:
        return f"web {self.web_at}, clock {self.clock_at}"


class Server(models.Model):
    """One web server's heartbeat. The pulse shows that of the one that is furthest behind."""

    name = models.CharField(primary_key=True, max_length=300)
    seen_at = models.DateTimeField()
    answered_until = models.DateTimeField()  # every move that came before has had its answer

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


class Presence(models.Model):
    """A page that is open, or was until lately."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    place = models.CharField(max_length=60, db_index=True)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return self.place


class RateWindow(models.Model):
    """How often somebody has done something in the current window of a rate limit."""

    key = models.CharField(primary_key=True, max_length=120)
    ends = models.BigIntegerField()  # Unix time
    spent = models.IntegerField()

    def __str__(self) -> str:
        return self.key
