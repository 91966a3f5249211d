from typing import Any

from django.db import models
from django.utils import timezone

from games.bots.mistakes import NOTABLE, Kind
from games.bots.plans import Plan
from games.coach.judging.assessments import Assessment, Credit
from games.coach.judging.reasons import Fault, Finding
from games.models import Match
from games.rules.cards import NAMES, names_in, parse_card, parse_cards
from games.rules.entries import Move, read_entry, write_entry
from ginclub.accounts.models import Player


class ReviewQuerySet(models.QuerySet["Review"]):
    def ready(self) -> "ReviewQuerySet":
        return self.filter(due_at=None)

    def due(self) -> "ReviewQuerySet":
        return self.filter(due_at__lte=timezone.now())


class Review(models.Model):
    """The coach's account of one player's part in one hand. A worker fills it in, once."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    hand = models.PositiveIntegerField()
    due_at = models.DateTimeField(null=True)  # when a worker may take it; null once it is ready
    played_at = models.DateTimeField()

    plays = models.JSONField(default=list)
    play_count = models.PositiveIntegerField(default=0)
    marks = models.FloatField(default=0)  # the accuracy of each play, summed
    cost = models.FloatField(default=0)
    deal_luck = models.FloatField(default=0)
    draw_luck = models.FloatField(default=0)
    solved = models.JSONField(default=dict)  # by a mistake's number, when it was last put right

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("match", "player", "hand", name="reviewed_once")]
        indexes = [
            models.Index(fields=["player", "played_at"], name="review_latest"),
            models.Index(
                fields=["due_at", "id"], condition=models.Q(due_at__isnull=False), name="review_due"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in hand {self.hand} of {self.match_id}"

    @property
    def is_ready(self) -> bool:
        return self.due_at is None

    @property
    def marked_numbers(self) -> list[int]:
        """Of the entries in the log that are mistakes."""
        return [play["number"] for play in self.plays if play["cost"] >= NOTABLE]

    def assessment_of(self, number: int) -> Assessment:
        return _read_assessment(next(play for play in self.plays if play["number"] == number))


def write_assessment(number: int, assessment: Assessment) -> dict[str, Any]:
    return {
        "number": number,
        "held": " ".join(names_in(assessment.held)),
        "upcard": None if assessment.upcard is None else NAMES[assessment.upcard],
        "played": write_entry(assessment.played),
        "cost": assessment.cost,
        "better": assessment.better and write_entry(assessment.better),
        "finding": assessment.finding,
        "is_unproven": assessment.is_unproven,
        "credit": assessment.credit,
    }


def _read_assessment(play: dict[str, Any]) -> Assessment:
    upcard, better, credit = play["upcard"], play["better"], play["credit"]
    return Assessment(
        parse_cards(play["held"]),
        upcard and parse_card(upcard),
        _read_move(play["played"]),
        play["cost"],
        better and _read_move(better),
        play["finding"] and _read_finding(play["finding"]),
        play["is_unproven"],
        credit and Credit(Kind(credit[0]), credit[1]),
    )


def _read_finding(data: list[Any]) -> Finding:
    fault, played, better, discard, plan, lost_outs = data
    plan = plan and Plan(plan[0], plan[1], *map(tuple, plan[2:]))
    return Finding(Fault(fault), played, better, discard, plan, lost_outs)


def _read_move(data: object) -> Move:
    move = read_entry(data)
    assert isinstance(move, Move)
    return move
