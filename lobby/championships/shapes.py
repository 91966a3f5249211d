"""What the championships' API takes and gives."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_field, extend_schema_serializer
from rest_framework import serializers as s

from games.api.shapes import RulesField
from games.rules.variants import write_rules
from lobby.championships.actions import founding
from lobby.championships.actions.entering import is_in
from lobby.championships.models import LONGEST_NAME, Championship, ChampionshipStatus
from lobby.championships.overview import Meeting, stage_view
from lobby.championships.rules.outcomes import Ground


class UsualRulesField(RulesField):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        usual = write_rules(founding.USUAL_RULES)
        return super().to_internal_value(usual | data if isinstance(data, dict) else data)


class ChangedRulesField(RulesField):
    """Only the rules that were named."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        checked = super().to_internal_value(data)
        return {name: checked[name] for name in data}


@extend_schema_serializer(examples=[OpenApiExample("The usual terms", {"name": "Winter Cup"})])
class FoundingSerializer(s.Serializer):
    name = s.CharField(help_text=f"At most {LONGEST_NAME} characters")
    starts_at = s.DateTimeField(required=False, help_text="Without it, an admin starts it")
    stage_days = s.FloatField(default=founding.USUAL_STAGE_DAYS, max_value=founding.MOST_DAYS)
    group_size = s.IntegerField(
        default=founding.USUAL_GROUP_SIZE,
        min_value=founding.SMALLEST_GROUP,
        max_value=founding.LARGEST_GROUP,
    )
    rules = UsualRulesField(required=False, help_text="Here `hands_at_once` is 5 by default")
    rated = s.BooleanField(required=False, help_text="By default, if the target allows it")
    repeat = s.BooleanField(default=False, help_text="Its end founds the next edition")


@extend_schema_serializer(examples=[OpenApiExample("Shorter stages", {"stage_days": 14})])
class ChampionshipChangeSerializer(s.Serializer):
    name = s.CharField(required=False)
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="Null: an admin starts it"
    )
    stage_days = s.FloatField(required=False, max_value=founding.MOST_DAYS)
    group_size = s.IntegerField(
        required=False, min_value=founding.SMALLEST_GROUP, max_value=founding.LARGEST_GROUP
    )
    rules = ChangedRulesField(required=False, help_text="A rule left out stays as it is")
    rated = s.BooleanField(required=False)
    repeat = s.BooleanField(required=False)


class StandingSerializer(s.Serializer):
    name = s.CharField(
        source="participant.player.name", allow_null=True, help_text="Null once left"
    )
    is_program = s.BooleanField(source="participant.player.is_program", default=False)
    place = s.IntegerField()
    points = s.FloatField(source="standing.points")
    among_tied = s.FloatField(source="standing.among_tied", help_text="Points against the tied")
    difference = s.IntegerField(source="standing.difference", help_text="In hand points")
    lot = s.IntegerField(source="standing.lot", help_text="The lower takes the last tie")
    withdrawn = s.BooleanField()
    won_group = s.BooleanField(source="participant.won_group")


class MeetingSerializer(s.Serializer):
    id = s.CharField(source="pairing.match_id", allow_null=True, help_text="Null if never dealt")
    players = s.SerializerMethodField()
    score = s.ListField(source="pairing.score", child=s.IntegerField())
    result = s.ListField(
        source="pairing.points",
        child=s.FloatField(),
        allow_null=True,
        help_text="Each player's 1, 0.5 or 0. Null while the match counts",
    )
    decided_by = s.ChoiceField(
        [ground.value for ground in Ground], source="pairing.outcome.ground", allow_null=True
    )
    ended_at = s.DateTimeField(source="pairing.ended_at", allow_null=True)

    def get_players(self, meeting: Meeting) -> list[str | None]:
        return [one.player.name if one.player else None for one in meeting.players]


class GroupSerializer(s.Serializer):
    number = s.IntegerField(source="group.number")
    standings = StandingSerializer(source="rows", many=True)
    matches = MeetingSerializer(source="meetings", many=True)


class StageSerializer(s.Serializer):
    number = s.IntegerField(source="stage.number")
    is_final = s.BooleanField(source="stage.is_final")
    started_at = s.DateTimeField(source="stage.started_at")
    ends_at = s.DateTimeField()
    closed_at = s.DateTimeField(source="stage.closed_at", allow_null=True)
    groups = GroupSerializer(source="tables", many=True)


class TitleSerializer(s.Serializer):
    id = s.CharField()
    name = s.CharField()
    edition = s.IntegerField()
    ended_at = s.DateTimeField(allow_null=True)


class ChampionshipSerializer(TitleSerializer):
    """Its context has the `viewer`."""

    status = s.ChoiceField(ChampionshipStatus.values)
    starts_at = s.DateTimeField(allow_null=True)
    stage_days = s.FloatField()
    group_size = s.IntegerField()
    rules = RulesField()
    rated = s.BooleanField()
    repeat = s.BooleanField()
    entrants = s.SerializerMethodField()
    programs = s.SerializerMethodField(help_text="The entrants since marked as programs")
    entered = s.SerializerMethodField(help_text="Whether the caller is in it, and not yet out")
    champion = s.CharField(source="champion.player.name", allow_null=True)
    champion_is_program = s.BooleanField(source="champion.player.is_program", default=False)
    stages = s.SerializerMethodField()

    def get_entrants(self, championship: Championship) -> list[str]:
        return list(championship.entrants.order_by("pk").values_list("player__name", flat=True))

    def get_programs(self, championship: Championship) -> list[str]:
        marked = championship.entrants.filter(player__is_program=True)
        return list(marked.order_by("pk").values_list("player__name", flat=True))

    def get_entered(self, championship: Championship) -> bool:
        return is_in(championship, self.context["viewer"])

    @extend_schema_field(StageSerializer(many=True))
    def get_stages(self, championship: Championship) -> Any:
        views = [stage_view(stage, stage.groups.all()) for stage in championship.stages.all()]
        return StageSerializer(views, many=True).data
