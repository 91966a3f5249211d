"""Stored reviews, as the pages and the API tell them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from games.coach.judging.assessments import Assessment
from games.coach.models import Review
from games.coach.wording import GRADE_LABELS, Habit, habit_of, word_play, word_reason
from games.rules.entries import Move


@dataclass(frozen=True)
class JudgedPlay:
    review: Review
    number: int  # in the log

    @cached_property
    def assessment(self) -> Assessment:
        return self.review.assessment_of(self.number)

    @property
    def better(self) -> Move | None:
        return self.assessment.better if self.assessment.cost else None

    @property
    def habit(self) -> Habit | None:
        finding = self.assessment.finding
        return None if self.assessment.is_good or finding is None else habit_of(finding.fault)

    @property
    def reason(self) -> str | None:
        return None if self.assessment.is_good else word_reason(self.assessment)

    @property
    def grade_label(self) -> str:
        return str(GRADE_LABELS[self.assessment.grade])

    @property
    def played_label(self) -> str:
        return word_play(self.assessment.played, self.assessment.upcard)

    @property
    def better_label(self) -> str:
        return word_play(self.better, self.assessment.upcard) if self.better else ""

    @property
    def solved_on(self) -> str | None:
        day: str | None = self.review.solved.get(str(self.number))
        return day

    @property
    def today(self) -> str:
        """The player's own, also in the API, whose active zone is UTC."""
        return timezone.localdate(timezone=self.review.player.zone).isoformat()

    @property
    def is_solved_today(self) -> bool:
        return self.solved_on is not None and self.solved_on == self.today


def mistakes_in(reviews: Iterable[Review]) -> list[JudgedPlay]:
    return [JudgedPlay(review, number) for review in reviews for number in review.marked_numbers]


class Totals:
    """Accuracy, and luck against play in expected points, over some hands."""

    def __init__(self, reviews: Collection[Review]) -> None:
        plays = sum(review.play_count for review in reviews)
        self.hands = len(reviews)
        self.accuracy = round(sum(one.marks for one in reviews) / plays, 1) if plays else None
        self.cost = round(sum(review.cost for review in reviews), 1)
        self.deal_luck = round(sum(review.deal_luck for review in reviews), 1)
        self.draw_luck = round(sum(review.draw_luck for review in reviews), 1)


class HandReport(Totals):
    def __init__(self, review: Review, of_match: Collection[Review] = ()) -> None:
        super().__init__([review])
        self.review, self.of_match = review, of_match
        self.whole_match = Totals([one for one in of_match if one.is_ready])
        self.plays = [JudgedPlay(review, play["number"]) for play in review.plays]
