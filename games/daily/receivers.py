from typing import Any

from django.dispatch import receiver

from games.daily.attempts import score_attempt
from games.daily.models import Attempt
from games.models import Match
from games.signals import match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested


@receiver(match_ended)
def score(match: Match, **kwargs: Any) -> None:
    score_attempt(match=match)


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player=player).select_related("deal").order_by("deal")
    return {
        "daily_deals": [
            {
                "date": attempt.deal.date,
                "match": attempt.match_id,
                "points": attempt.points,
                "expert": None if attempt.points is None else attempt.deal.expert_points,
                "streak": attempt.streak,
            }
            for attempt in attempts
        ]
    }
