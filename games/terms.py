"""What two players agree on. An invitation offers it, and a match keeps it."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.variants import Rules, write_rules
from ginclub.errors import Malformed

TURN_DAYS = (1, 2, 3, 7)


class Pace(models.TextChoices):
    DAILY = "daily", _("Daily")
    LIVE = "live", _("Live")


class OnTimeout(models.TextChoices):
    PASS = "pass", _("The turn is lost")
    FORFEIT = "forfeit", _("The match is lost")


@dataclass(frozen=True)
class Terms:
    pace: Pace = Pace.DAILY
    on_timeout: OnTimeout = OnTimeout.PASS
    rules: Rules = Rules()  # noqa: RUF009 - frozen too
    rated: bool = False
    turn_days: int = 1

    def __post_init__(self) -> None:
        if self.pace == Pace.LIVE and self.rules.hands_at_once > 1:
            message = _("A live match has one hand at a time: hands_at_once must be 1.")
            raise Malformed("one_hand_when_live", str(message))
        if self.pace == Pace.LIVE and self.turn_days > 1:
            message = _("A live match counts a turn in seconds: turn_days must be 1.")
            raise Malformed("no_days_when_live", str(message))

    @property
    def limit(self) -> int:
        """The seconds that a turn may take, in a match that starts now."""
        if self.pace == Pace.LIVE:
            return int(settings.GINCLUB_LIVE_SECONDS)
        return int(settings.GINCLUB_DAILY_SECONDS) * self.turn_days

    def as_columns(self) -> dict[str, Any]:
        """For a row of `games.models.StoredTerms`."""
        return vars(self) | {"rules": write_rules(self.rules)}
