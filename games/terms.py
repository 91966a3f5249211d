"""What two players agree on. An invitation offers it, and a match keeps it."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.variants import Rules, write_rules
from ginclub.errors import Malformed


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

    def __post_init__(self) -> None:
        if self.pace == Pace.LIVE and self.rules.hands_at_once > 1:
            message = _("A live match has one hand at a time: hands_at_once must be 1.")
            raise Malformed("one_hand_when_live", str(message))

    def as_columns(self) -> dict[str, Any]:
        """For a row of `games.models.StoredTerms`."""
        return vars(self) | {"rules": write_rules(self.rules)}
