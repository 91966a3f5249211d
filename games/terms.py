"""What two players agree on. An invitation offers it, and a match keeps it."""

from dataclasses import dataclass
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.variants import Rules, write_rules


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

    def as_columns(self) -> dict[str, Any]:
        """For a row of `games.models.StoredTerms`."""
        return vars(self) | {"rules": write_rules(self.rules)}
