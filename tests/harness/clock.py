"""Moving time, with the club either up or down meanwhile."""

from datetime import timedelta

from django.utils import timezone

from ginclub.models import Pulse
from ginclub.state import uptime


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller
        self.come_back()

    def run(self, **length):
        """Time passes while the club is up. No sweep runs unless the test calls it."""
        self.go_down(**length)
        Pulse.objects.update(web_at=timezone.now(), clock_at=timezone.now())

    def go_down(self, **length):
        """Time passes with no heartbeat. The outage stays open until `come_back`."""
        self.traveller.shift(timedelta(**length))

    def come_back(self):
        uptime.beat("web_at")
        uptime.beat("clock_at")
