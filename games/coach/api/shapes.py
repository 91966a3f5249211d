"""What the coach's API takes and gives."""

from rest_framework import serializers as s

from games.api import shapes
from games.coach.judging.assessments import Grade
from ginclub.api.parsing import Choice

GRADES = [grade.value for grade in Grade]


def _chance(of: str) -> s.ListField:
    return s.ListField(child=s.IntegerField(), min_length=2, max_length=2, help_text=of)


class PlanSerializer(s.Serializer):
    """To hold out for gin after the better discard. A chance is two percentages: least and most."""

    outs = shapes.CardsField(help_text="Unseen cards that make gin, or else that bring it nearer")
    one_away = s.BooleanField(source="is_one_away", help_text="Whether they make gin")
    gin = _chance("That it ends in gin")
    undercutting = _chance("That the opponent knocks first, and is undercut")
    risk = _chance("That the knock which was made is undercut")


class VerdictSerializer(s.Serializer):
    number = s.IntegerField(help_text="Of the entry in the log")
    action = s.ChoiceField(shapes.PLAYS, source="assessment.played.action")
    card = shapes.CardField(source="assessment.played.card", allow_null=True)
    hand = shapes.CardsField(source="assessment.held", help_text="Before the play")
    upcard = shapes.CardField(
        source="assessment.upcard", allow_null=True, help_text="Before a draw"
    )
    cost = s.FloatField(source="assessment.cost", min_value=0, help_text="In expected points")
    grade = s.ChoiceField(GRADES, source="assessment.grade")
    better = shapes.PlaySerializer(allow_null=True, help_text="Null if the play cost nothing")
    kind = s.CharField(
        source="habit.kind", allow_null=True, help_text="Of mistake; null for a good play"
    )
    reason = s.CharField(allow_null=True, help_text="Null for a good play")
    plan = PlanSerializer(allow_null=True, help_text="Where the cost is won only by keeping to it")
    close_call = s.BooleanField(
        source="assessment.is_close_call", help_text="The expert differs, but only just"
    )
    unproven = s.BooleanField(
        source="assessment.is_unproven", help_text="The expert differs, and no cost is borne out"
    )


class LessonSerializer(s.Serializer):
    kind = s.CharField(source="habit.kind")
    advice = s.CharField(source="habit.advice")
    cost = s.FloatField(help_text="Of all its plays")
    numbers = s.ListField(child=s.IntegerField(), help_text="Of its plays, the costliest first")


class PraiseSerializer(s.Serializer):
    number = s.IntegerField(help_text="Of the entry in the log")
    reason = s.CharField(source="praise")


class TotalsSerializer(s.Serializer):
    accuracy = s.FloatField(allow_null=True, help_text="0 to 100; null with no choice made")
    cost = s.FloatField(help_text="Of all the plays")
    deal_luck = s.FloatField(help_text="Expected points above those of an average deal")
    draw_luck = s.FloatField(help_text="Likewise for the draws from the stock")


class MatchTotalsSerializer(TotalsSerializer):
    hands = s.IntegerField(help_text="How many are reviewed so far")


class HandReviewSerializer(TotalsSerializer):
    hand = s.IntegerField(source="review.hand")
    lessons = LessonSerializer(many=True, help_text="At most three, the costliest first")
    done_well = PraiseSerializer(allow_null=True)
    plays = VerdictSerializer(many=True)


class ReviewSerializer(HandReviewSerializer):
    match = MatchTotalsSerializer(source="whole_match")


class PendingReviewSerializer(s.Serializer):
    hand = s.IntegerField()


class ExportedReviewSerializer(HandReviewSerializer):
    match = s.CharField(source="review.match_id")
    played_at = shapes.moment(source="review.played_at")
    solved = s.DictField(source="review.solved", child=s.CharField())


class MistakeSerializer(s.Serializer):
    match = s.CharField(source="review.match_id")
    hand = s.IntegerField(source="review.hand")
    number = s.IntegerField(help_text="Of the entry in the log")
    cost = s.FloatField(source="assessment.cost")
    grade = s.ChoiceField(GRADES, source="assessment.grade")
    held = shapes.CardsField(source="assessment.held")
    solved = s.BooleanField(source="is_solved_today", help_text="Today")


class DailySetSerializer(s.Serializer):
    mistakes = MistakeSerializer(many=True)


class PuzzleSerializer(MistakeSerializer):
    drawn = shapes.CardField(source="view.drawn", allow_null=True)
    pile = shapes.pile(source="view.pile", help_text="Top last")
    known = shapes.CardsField(source="view.known")
    stock = s.IntegerField(source="view.stock")
    knock_limit = s.IntegerField(source="view.knock_limit")
    legal = shapes.PlaySerializer(many=True)


class TrySerializer(s.Serializer):
    action = Choice(shapes.PLAYS)
    card = s.CharField(required=False, allow_null=True, max_length=20)


class TriedSerializer(s.Serializer):
    right = s.BooleanField(source="is_right", help_text="Whether it is about as good as the best")
    cost = s.FloatField()
    grade = s.ChoiceField(GRADES)


class HabitSerializer(s.Serializer):
    kind = s.CharField()
    name = s.CharField(source="label")
    url = s.CharField(help_text="The part of the strategy page that is about it")


class MatchAccuracySerializer(s.Serializer):
    match = s.CharField()
    played_at = shapes.moment()
    accuracy = s.FloatField()


class ProgressSerializer(s.Serializer):
    accuracy = s.FloatField(allow_null=True, help_text="Over all of `matches`")
    matches = MatchAccuracySerializer(many=True, help_text="The latest, oldest first")
    commonest_mistake = HabitSerializer(allow_null=True)
