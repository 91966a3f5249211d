"""Stored reviews, as the pages and the API tell them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone

from games.bots.mistakes import Kind
from games.bots.plans import Plan
from games.coach.judging.assessments import Assessment
from games.coach.models import Review
from games.coach.wording import GRADE_LABELS, HABITS, Habit, word_play, word_reason
from games.rules.entries import Move

MOST_LESSONS = 3
_KEEPING_THE_WRONG_CARD = (Kind.HOARDING, Kind.NARROWING, Kind.FEEDING)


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
        return None if self.assessment.is_good or finding is None else HABITS[finding.kind]

    @property
    def plan(self) -> Plan | None:
        finding = self.assessment.finding
        return None if self.assessment.is_good or finding is None else finding.plan

    @property
    def praise(self) -> str | None:
        credit = self.assessment.credit
        return str(HABITS[credit.kind].praise) if credit else None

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
        better = self.assessment.better
        return word_play(better, self.assessment.upcard) if better else ""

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


@dataclass(frozen=True)
class Lesson:
    """One habit, however often it showed."""

    habit: Habit
    plays: list[JudgedPlay]  # the costliest first

    @property
    def cost(self) -> float:
        return round(sum(play.assessment.cost for play in self.plays), 1)

    @property
    def points(self) -> int:
        return round(self.cost)

    @property
    def numbers(self) -> list[int]:
        return [play.number for play in self.plays]


def lessons_in(plays: Iterable[JudgedPlay]) -> list[Lesson]:
    """The costliest first. To keep a card for several turns is one habit, whatever is thrown."""
    by_habit = defaultdict(list)
    of_kept_card: dict[object, Habit] = {}
    for play in sorted(plays, key=lambda play: -play.assessment.cost):
        if habit := play.habit:
            if habit.kind in _KEEPING_THE_WRONG_CARD:
                habit = of_kept_card.setdefault((play.review.pk, play.better), habit)
            by_habit[habit].append(play)
    return sorted((Lesson(*one) for one in by_habit.items()), key=lambda lesson: -lesson.cost)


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
        lessons = lessons_in(self.plays)
        self.lessons = lessons[:MOST_LESSONS]
        self.repeats = {number for lesson in lessons for number in lesson.numbers[1:]}

    @property
    def done_well(self) -> JudgedPlay | None:
        """The play that avoided most. Merely leaving a weak upcard, the commonest, comes last."""
        faults = {play.habit.kind for play in self.plays if play.habit}
        credits = [
            ((credit.kind is not Kind.TAKING, credit.points), play)
            for play in self.plays
            if (credit := play.assessment.credit) and credit.kind not in faults
        ]
        return max(credits, key=lambda pair: pair[0])[1] if credits else None

    @property
    def right_plays(self) -> int:
        return sum(play.assessment.is_right for play in self.plays)
