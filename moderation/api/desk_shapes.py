"""What a moderator or an admin may read, and what they send."""

from rest_framework import serializers as s

from games.models import ExtensionReason
from games.terms import Pace
from ginclub.api.parsing import Choice
from moderation.api.shapes import (
    AppealSerializer,
    ComplaintSerializer,
    Moment,
    Name,
    SanctionSerializer,
)
from moderation.cases import appeals, decisions
from moderation.cases.evidence import ROLES, WAITING
from moderation.models import LONGEST, Act, Offence, Sanction


class SayingSerializer(s.Serializer):
    by = s.ChoiceField(ROLES)
    kind = s.ChoiceField(["talk", "kudos"])
    text = s.CharField()
    at = Moment()


class TimedTurnSerializer(s.Serializer):
    by = s.ChoiceField(ROLES)
    action = s.CharField(help_text=f"What ended it, or `{WAITING}` if it was under way at filing")
    at = Moment()
    seconds = s.IntegerField()
    by_clock = s.BooleanField()
    extended = s.ListField(child=s.ChoiceField(ExtensionReason.values))


class EvidenceSerializer(s.Serializer):
    pace = s.ChoiceField(Pace.values)
    limit = s.IntegerField(help_text="Seconds for a turn")
    words = SayingSerializer(many=True)
    turns = TimedTurnSerializer(many=True)


class InvitationCountsSerializer(s.Serializer):
    open_tables = s.IntegerField()
    by_name = s.IntegerField(help_text="In the 7 days before filing")
    to_reporter = s.IntegerField(help_text="Among those")


class CaseSummarySerializer(ComplaintSerializer):
    reporter = Name()
    decided_by = Name()
    kudos_revoked = s.BooleanField()
    sanction = SanctionSerializer(allow_null=True)


class CaseSerializer(CaseSummarySerializer):
    evidence = EvidenceSerializer(
        allow_null=True, help_text="Null with no match, or once it is closed and a party has left"
    )
    invitations = InvitationCountsSerializer(
        allow_null=True, help_text="With no match, the accused's"
    )


class OtherCasesSerializer(s.Serializer):
    reporter = CaseSummarySerializer(many=True)
    accused = CaseSummarySerializer(many=True)


class CaseFileSerializer(CaseSerializer):
    other_cases = OtherCasesSerializer(help_text="The latest of each party")


class DecisionSerializer(s.Serializer):
    outcome = Choice([outcome.value for outcome in decisions.OUTCOMES])
    answer = s.CharField(help_text=f"To the reporter, 1 to {LONGEST} characters")
    sanction = Choice(Sanction.Kind.values, required=False, allow_null=True, allow_blank=True)
    revoke_kudos = s.BooleanField(required=False, help_text="Counts only for `spam` and `other`")


class AppealCaseSerializer(AppealSerializer):
    complaint = s.CharField(source="sanction.complaint_id", allow_null=True)
    reason = s.CharField(source="sanction.reason", allow_blank=True, help_text="With no complaint")
    player = s.CharField(source="sanction.player")
    sanction = s.ChoiceField(Sanction.Kind.values, source="sanction.kind")
    decided_by = Name()


class AppealDecisionSerializer(s.Serializer):
    outcome = Choice([outcome.value for outcome in appeals.OUTCOMES])
    answer = s.CharField(help_text=f"To the appellant, 1 to {LONGEST} characters")


class ImposingSerializer(s.Serializer):
    kind = Choice(Sanction.Kind.values)
    category = Choice(Offence.values, default=Offence.OTHER.value)
    reason = s.CharField(help_text=f"To the player, 1 to {LONGEST} characters")


class OfficerSerializer(s.Serializer):
    name = s.CharField()
    is_moderator = s.BooleanField()
    is_admin = s.BooleanField()
    is_program = s.BooleanField()


class ActSerializer(s.Serializer):
    at = Moment()
    actor = Name()
    kind = s.ChoiceField(Act.Kind.values)
    subject = Name()
    count = s.IntegerField(allow_null=True, help_text="Of members, where the act is about many")
    complaint = s.CharField(source="complaint_id", allow_null=True)
    championship = s.CharField(source="championship_id", allow_null=True)
    sanction = s.ChoiceField(Sanction.Kind.values, allow_blank=True)
