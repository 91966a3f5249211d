"""Rate limits, counted in the database so that they hold across processes."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connection

from ginclub.errors import TooFast
from ginclub.models import Tally

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# One statement, so that two processes never both take the last place. Both databases know it.
_COUNT = """INSERT INTO ginclub_tally AS tally ("key", ends, spent) VALUES (%(key)s, %(ends)s, 1)
ON CONFLICT ("key") DO UPDATE SET
    spent = CASE WHEN tally.ends > %(now)s THEN tally.spent + 1 ELSE 1 END,
    ends = CASE WHEN tally.ends > %(now)s THEN tally.ends ELSE %(ends)s END
RETURNING spent, ends"""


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
        now = int(time.time())
        with connection.cursor() as cursor:
            cursor.execute(
                _COUNT, {"key": f"{self.name}:{who}", "now": now, "ends": now + self.seconds}
            )
            [(spent, ends)] = cursor.fetchall()
        if spent > self.most:
            raise TooFast(str(self.refusal) % {"most": self.most}, wait=ends - now)


def forget_old() -> None:
    Tally.objects.filter(ends__lt=time.time()).delete()
