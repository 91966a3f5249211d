"""Working out every rating again, from the matches."""

from collections.abc import Iterator
from math import inf, isclose

from django.db import transaction
from django.db.models.fields.json import KT

from games.models import Match, Status
from games.rules.position import Ending
from lobby.ratings.changes import apply_result
from lobby.ratings.lookup import SHORTEST_TARGET
from lobby.ratings.models import Rating, RatingChange, StoredSkill
from lobby.statistics.lock import lock_results


class Rebuilt:
    """The rows as they should be, unsaved.

    The stored changes give only what a match does not hold: who sat in a seat that is now empty,
    and which came first of two matches that ended together.
    """

    def __init__(self) -> None:
        self.stored_ratings = Rating.objects.in_bulk()
        self.stored_changes = {(c.match_id, c.seat): c for c in RatingChange.objects.iterator(500)}
        self.ratings = [Rating(pk, player_id=r.player_id) for pk, r in self.stored_ratings.items()]
        self._by_id = {rating.pk: rating for rating in self.ratings}
        self._by_player = {rating.player_id: rating for rating in self.ratings}
        self.changes: list[RatingChange] = []
        for pk, host, guest, winner, ended_at, ending in self._matches_in_order():
            pair = [self._rating(pk, seat, player) for seat, player in enumerate((host, guest))]
            self.changes += apply_result(pair, pk, winner, ended_at, on_time=ending == Ending.TIME)

    def _matches_in_order(self) -> list[tuple]:
        finished = Match.objects.filter(rated=True, club_player="", status=Status.FINISHED)
        matches = finished.filter(rules__target__gte=SHORTEST_TARGET).values_list(
            "pk", "host", "guest", "winner", "ended_at", KT("snapshot__ended_by")
        )

        def when(match: tuple) -> tuple:
            stored = self.stored_changes.get((match[0], 0))
            return (stored.at, stored.pk) if stored else (match[4], inf, match[0])

        return sorted(matches, key=when)

    def _rating(self, match_id: str, seat: int, player_id: int | None) -> Rating:
        if player_id is None and (stored := self.stored_changes.get((match_id, seat))):
            return self._by_id[stored.rating_id]
        if player_id is None or player_id not in self._by_player:
            self._by_player[player_id] = Rating(player_id=player_id)
            self.ratings.append(self._by_player[player_id])
        return self._by_player[player_id]

    def differences(self) -> Iterator[str]:
        unmatched = dict(self.stored_changes)
        for change in self.changes:
            stored = unmatched.pop((change.match_id, change.seat), None)
            if not _agree(stored, change, "rating_id", "gain", "lost_on_time"):
                yield f"Match {change.match_id}: seat {change.seat}'s change of rating differs."
        for match_id, seat in unmatched:
            yield f"Match {match_id}: it changed seat {seat}'s rating, but is not rated."
        for rating in self.ratings:
            if not _agree(self.stored_ratings.get(rating.pk), rating, "matches", "changed_at"):
                whose = f"player {rating.player_id}" if rating.player_id else "a former member"
                yield f"The rating of {whose} differs from their matches."


def _agree(stored: StoredSkill | None, rebuilt: StoredSkill, *columns: str) -> bool:
    return (
        stored is not None
        and all(map(isclose, stored.skill, rebuilt.skill))  # machines differ in the last digit
        and all(getattr(stored, name) == getattr(rebuilt, name) for name in columns)
    )


@transaction.atomic
def rebuild_ratings() -> None:
    lock_results()
    rebuilt = Rebuilt()
    RatingChange.objects.all().delete()
    for rating in rebuilt.ratings:
        rating.save()
    RatingChange.objects.bulk_create(rebuilt.changes, 500)
