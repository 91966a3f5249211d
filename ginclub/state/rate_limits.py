"""Rate limits, counted in the database so that they hold across processes."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import F

from ginclub.errors import TooFast
from ginclub.models import RateWindow

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SKEW = 5  # seconds by which the clocks of two machines may differ


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int
    refusal: "StrOrPromise"  # names the limit, as %(most)d

    def spend(self, who: object) -> None:
        """Count one more, or raise `TooFast`."""
        if not settings.GINCLUB_RATE_LIMITS:
            return
        key, now = f"{self.name}:{who}", int(time.time())
        # A window that ends later than a new one would was opened before the clock was set back.
        running = range(now + 1, now + self.seconds + SKEW)
        with_room = RateWindow.objects.filter(
            key=key, spent__lt=self.most, ends__range=(running[0], running[-1])
        )
        if with_room.update(spent=F("spent") + 1):
            return
        with transaction.atomic():
            empty = {"ends": 0, "spent": 0}
            window, _ = RateWindow.objects.select_for_update().get_or_create(
                key=key, defaults=empty
            )
            if window.ends not in running:
                window.ends, window.spent = now + self.seconds, 0
            if window.spent >= self.most:
                raise TooFast(str(self.refusal) % {"most": self.most}, wait=window.ends - now)
            window.spent += 1
            window.save()


def forget_old() -> None:
    RateWindow.objects.filter(ends__lt=time.time()).delete()
