"""Rating a match at its end, and the reasons why one stops being rated."""

from collections.abc import Sequence
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.log.history import has_not_come
from games.models import LogEntry, Match, MatchQuerySet
from games.rules.entries import Action, Seat
from games.rules.position import Ending
from lobby.ratings.lookup import may_be_rated
from lobby.ratings.models import Rating, RatingChange
from lobby.ratings.skill import SYSTEM
from lobby.statistics.lock import lock_results


class Unrated(models.TextChoices):
    """The codes of `Match.unrated_because`."""

    ABSENCE = (
        "absence",
        _("Not rated: of several matches lost on time in one absence, only the first counts."),
    )
    NO_PLAY = "no_play", _("Not rated: the winner had made no play.")
    HELPED = (
        "helped",
        _("Not rated: one of you is an admin, and helped the other to sign in during this match."),
    )
    PROGRAM = "program", _("Not rated: one of the players is a program.")


def rate_match(match: Match) -> None:
    """In the transaction that ends it."""
    is_rated = match.rated and not match.club_player and may_be_rated(match.parsed_rules)
    if match.winner is None or not is_rated:
        return
    assert match.ended_at
    if has_not_come(match, match.winner):
        unrate(match, Unrated.NO_PLAY)
        return
    lock_results()
    ratings = [Rating.objects.get_or_create(player=match.player_at(seat))[0] for seat in (0, 1)]
    on_time = match.position.ended_by is Ending.TIME
    if on_time and _is_still_absent(ratings[1 - match.winner]):
        unrate(match, Unrated.ABSENCE)
        return
    changes = apply_result(ratings, match.pk, match.winner, match.ended_at, on_time=on_time)
    RatingChange.objects.bulk_create(changes)
    for rating in ratings:
        rating.save(update_fields=["mean", "uncertainty", "matches", "changed_at"])


def unrate(match: Match, why: Unrated) -> None:
    match.rated, match.unrated_because = False, why
    match.save(update_fields=["rated", "unrated_because"])


def apply_result(
    ratings: Sequence[Rating], match_id: str, winner: Seat, at: datetime, *, on_time: bool
) -> list[RatingChange]:
    """Move the two seats' ratings. Nothing is saved."""
    at = max(at, *(rating.changed_at or at for rating in ratings))
    won, lost = SYSTEM.after_match(ratings[winner].skill, ratings[1 - winner].skill)
    changes = []
    for seat, rating in enumerate(ratings):
        skill = won if seat == winner else lost
        change = RatingChange(rating=rating, match_id=match_id, seat=seat, at=at, **skill._asdict())
        change.gain = skill.value - rating.skill.value
        change.lost_on_time = on_time and seat != winner
        changes.append(change)
        rating.mean, rating.uncertainty = skill
        rating.matches, rating.changed_at = rating.matches + 1, at
    return changes


def _is_still_absent(rating: Rating) -> bool:
    """Whether the player has made no move in any match since their last rated loss on time."""
    last = rating.changes.filter(lost_on_time=True).last()
    if last is None:
        return False
    for seat, column in enumerate(("host", "guest")):
        theirs = Match.objects.filter(**{column: rating.player_id})
        since = theirs.filter(Q(ended_at=None) | Q(ended_at__gt=last.at))
        entries = LogEntry.objects.filter(match__in=since, at__gt=last.at, data__seat=seat)
        moves = entries.exclude(data__action__in=[Action.TIMEOUT.value, Action.EXTEND.value])
        if moves.exclude(data__has_key="by").exists():
            return False
    return True


def stop_rating(matches: MatchQuerySet, why: Unrated) -> None:
    """Those of them that are running."""
    rated = matches.running().filter(rated=True)
    locked = list(rated.select_for_update().order_by("pk").values_list("pk", flat=True))
    Match.objects.filter(pk__in=locked).update(rated=False, unrated_because=why)
