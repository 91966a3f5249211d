"""What a player may read of their own complaints and sanctions, and what they send."""

from datetime import UTC
from functools import partial

from rest_framework import serializers as s

from ginclub.api.parsing import Choice
from lobby.afterword.authority import TO_GIVER, TO_RECEIVER
from moderation.models import LONGEST, Appeal, Complaint, Offence, Sanction

Moment = partial(s.DateTimeField, default_timezone=UTC)  # not in the caller's own zone
Name = partial(s.CharField, allow_null=True, help_text="Null if there is none, or they have left")


class Answer(s.CharField):
    def __init__(self) -> None:
        super().__init__(allow_null=True, help_text="Null until it is given")

    def get_attribute(self, instance: Complaint | Appeal) -> str | None:
        return instance.answer or None


class AuthorityLost(s.IntegerField):
    def __init__(self, points: int) -> None:
        super().__init__(help_text=f"{points} if an afterword with points was revoked, or else 0")
        self.points = points

    def get_attribute(self, instance: Complaint | Sanction) -> int:
        return self.points * instance.cost_points


class FilingSerializer(s.Serializer):
    reason = Choice(Offence.values)
    text = s.CharField(required=False, allow_blank=True, help_text=f"Up to {LONGEST} characters")


class NoteSerializer(s.Serializer):
    text = s.CharField(help_text=f"1 to {LONGEST} characters")
    at = Moment(read_only=True)


class ComplaintSerializer(s.Serializer):
    id = s.CharField()
    match = s.CharField(source="match_id", allow_null=True, help_text="Null if it has none")
    accused = Name()
    reason = s.ChoiceField(Offence.values)
    text = s.CharField()
    notes = NoteSerializer(many=True)
    status = s.ChoiceField(Complaint.Status.values)
    filed_at = Moment()
    due_at = Moment()
    overdue = s.BooleanField(source="is_overdue")
    answer = Answer()
    decided_at = Moment(allow_null=True)
    authority_lost = AuthorityLost(TO_RECEIVER)


class PleaSerializer(s.Serializer):
    text = s.CharField(help_text=f"1 to {LONGEST} characters")


class AppealSerializer(s.Serializer):
    id = s.CharField()
    text = s.CharField()
    status = s.ChoiceField(Appeal.Status.values)
    filed_at = Moment()
    due_at = Moment()
    overdue = s.BooleanField(source="is_overdue")
    answer = Answer()
    decided_at = Moment(allow_null=True)


class SanctionSerializer(s.Serializer):
    id = s.CharField()
    kind = s.ChoiceField(Sanction.Kind.values)
    category = s.ChoiceField(Offence.values)
    reason = s.CharField(
        allow_blank=True, help_text="The moderator's words, if no complaint led to it"
    )
    authority_lost = AuthorityLost(TO_GIVER)
    imposed_at = Moment()
    until = Moment(allow_null=True, help_text="Null for a warning and a ban")
    lifted_at = Moment(allow_null=True)
    in_force = s.BooleanField(help_text="Whether it restricts the player now")
    appeal_by = Moment()
    appeal = AppealSerializer(allow_null=True)


class RevocationSerializer(s.Serializer):
    category = s.ChoiceField(Offence.values, source="reason")
    at = Moment(source="decided_at")


class AnswerTimesSerializer(s.Serializer):
    as_of = Moment(help_text="The last midnight UTC")
    answered = s.IntegerField(help_text="In the 90 days before it")
    in_time = s.IntegerField()
    overdue = s.IntegerField(help_text="Past their time and unanswered at that midnight")
    median_seconds = s.IntegerField(allow_null=True, help_text="Of the answered and the overdue")
    withheld = s.BooleanField(help_text="Fewer than five: the counts are 0, and the median null")
    limit_seconds = s.IntegerField()
