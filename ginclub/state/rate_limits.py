"""Rate limits, counted in the database so that they hold across processes."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import F

from ginclub.errors import TooFast
from ginclub.models import Tally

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
        with_room = Tally.objects.filter(
            key=key, spent__lt=self.most, ends__range=(running[0], running[-1])
        )
        if with_room.update(spent=F("spent") + 1):
            return
        with transaction.atomic():
            empty = {"ends": 0, "spent": 0}
            tally, _ = Tally.objects.select_for_update().get_or_create(key=key, defaults=empty)
            if tally.ends not in running:
                tally.ends, tally.spent = now + self.seconds, 0
            if tally.spent >= self.most:
                raise TooFast(str(self.refusal) % {"most": self.most}, wait=tally.ends - now)
            tally.spent += 1
            tally.save()


def forget_old() -> None:
    Tally.objects.filter(ends__lt=time.time()).delete()
