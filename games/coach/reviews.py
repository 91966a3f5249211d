"""Ordering reviews, and finding them."""

from collections.abc import Collection, Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from games.coach.models import Review
from games.coach.reports import HandReport
from games.log.records import refuse_if_sealed
from games.models import Match
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, NotFound
from ginclub.sweeps import wake


def closed_hands(match: Match) -> Collection[int]:
    """Those that have ended, and those that the match's end cut short."""
    position = match.position
    return position.sheet.numbers if match.is_running else range(1, position.hands_dealt + 1)


def order_reviews(match: Match, hands: Iterable[int], players: Collection[int | None]) -> None:
    """Those of a sealed match wait for its seal, so nothing that reads them need mind it."""
    now = timezone.now()
    due_at = max(now, match.sealed_until or now)
    reviews = [
        Review(match_id=match.pk, player_id=player, hand=hand, due_at=due_at, played_at=now)
        for hand in hands
        for player in players
        if player is not None
    ]
    if reviews:
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        wake("games.coach.tasks.review_hands")


def review_of(match: Match, player: Player, hand: int) -> HandReport:
    """It may not be ready yet."""
    refuse_if_sealed(match)
    closed = closed_hands(match)
    if not 1 <= hand <= match.position.hands_dealt:
        raise NotFound(_("This match has no such hand."))
    if hand not in closed:
        raise Conflict("hand_open", _("This hand can be reviewed as soon as it has ended."))
    stored = Review.objects.filter(match=match, player=player).order_by("hand")
    reviews = {review.hand: review for review in stored.all()}
    if missing := sorted(set(closed) - set(reviews)):  # hands from before the club had a coach
        order_reviews(match, missing, [player.pk])
        reviews = {review.hand: review for review in stored.all()}
    if not reviews[hand].is_ready:  # somebody is waiting for this one, so it goes first
        stored.due().filter(hand=hand).update(due_at=timezone.now())
    return HandReport(reviews[hand], list(reviews.values()))
