from typing import Any

from django.dispatch import receiver

from games.coach.api.shapes import ExportedReviewSerializer
from games.coach.models import Review
from games.coach.reports import HandReport
from games.coach.reviews import closed_hands, order_reviews
from games.models import Match
from games.signals import hand_ended, match_ended
from ginclub.accounts.models import Player
from ginclub.accounts.signals import export_requested
from ginclub.db.batches import in_batches


@receiver(hand_ended)
def review_hand(match: Match, number: int, **kwargs: Any) -> None:
    order_reviews(match, [number], [match.host_id, match.guest_id])


@receiver(match_ended)
def review_hands_cut_short(match: Match, **kwargs: Any) -> None:
    cut_short = sorted(set(closed_hands(match)) - set(match.position.sheet.numbers))
    order_reviews(match, cut_short, [match.host_id, match.guest_id])


@receiver(export_requested)
def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    reviews = Review.objects.filter(player=player).ready()
    shape = ExportedReviewSerializer().to_representation
    return {"reviews": (shape(HandReport(one)) for one in in_batches(reviews))}
