"""A player's accuracy over time, and their commonest kind of mistake."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from games.coach.models import Review
from games.coach.practice import recent_mistakes
from games.coach.reports import Totals
from games.coach.wording import Habit
from ginclub.accounts.models import Player

MOST_HANDS, MOST_MATCHES = 300, 30


@dataclass(frozen=True)
class MatchAccuracy:
    match: str
    played_at: datetime
    accuracy: float


@dataclass(frozen=True)
class Progress:
    accuracy: float | None
    matches: list[MatchAccuracy]  # oldest first
    commonest_mistake: Habit | None


def progress_of(player: Player) -> Progress:
    reviews = Review.objects.filter(player=player, play_count__gt=0).defer("plays", "solved")
    by_match = defaultdict(list)
    for review in reviews.order_by("-played_at")[:MOST_HANDS]:
        by_match[review.match_id].append(review)
    latest = list(by_match.values())[:MOST_MATCHES]
    habits = Counter(mistake.habit for mistake in recent_mistakes(player))
    return Progress(
        Totals([review for hands in latest for review in hands]).accuracy,
        [
            MatchAccuracy(hands[0].match_id, hands[0].played_at, Totals(hands).accuracy or 0)
            for hands in reversed(latest)
        ],
        max(habits, key=habits.__getitem__, default=None),
    )
